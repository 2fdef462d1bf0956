package dev.serac.spark.syntax;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.jspecify.annotations.Nullable;

/** The values of a statement's {@code :name} and {@code ?} markers. */
public record Parameters(Map<String, Expression> byName, List<Expression> byPosition) {
  public static final Parameters NONE = new Parameters(Map.of(), List.of());

  @Nullable Literal named(String name) {
    return byName.get(name) instanceof Literal value ? value : null;
  }

  @Nullable Literal at(int position) {
    return position < byPosition.size() && byPosition.get(position) instanceof Literal value
        ? value
        : null;
  }
}
