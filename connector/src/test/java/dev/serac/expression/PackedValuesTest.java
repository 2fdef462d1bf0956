package dev.serac.expression;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.expression.Expression.In;
import dev.serac.expression.Expression.Term;
import dev.serac.format.Type;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class PackedValuesTest {
  @Test
  void aListOfAnyTypeSurvivesTheWayToAnExecutor() {
    Map<Type, List<?>> lists =
        Map.of(
            Type.LONG, List.of(Long.MIN_VALUE, 0L, 7L),
            Type.INT, List.of(-1, Integer.MAX_VALUE),
            Type.STRING, List.of("", "é", "😀", "a\0b"),
            Type.DOUBLE, List.of(1.5, Double.NaN),
            Type.DATE, List.of());

    lists.forEach(
        (type, values) -> {
          Expression filter = In.of(Term.column(1, "key", type), values).negate();
          assertEquals(filter, SerializationUtils.roundtrip(filter));
        });
  }
}
