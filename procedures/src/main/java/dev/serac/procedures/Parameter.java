package dev.serac.procedures;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * A procedure's parameter, optional unless it is made {@link #required}.
 *
 * @param fromSpark turns Spark's internal value, which is not null, into ours
 */
public record Parameter<T>(
    String name, DataType type, boolean isRequired, Function<Object, T> fromSpark) {
  public static final Parameter<String> TABLE = text("table").required();
  public static final Parameter<Boolean> DRY_RUN = flag("dry_run");
  public static final Parameter<Map<String, String>> OPTIONS = textMap("options");
  public static final Parameter<String> WHERE = text("where");

  public static Parameter<String> text(String name) {
    return new Parameter<>(name, StringType, false, Object::toString);
  }

  public static Parameter<Boolean> flag(String name) {
    return new Parameter<>(name, BooleanType, false, Boolean.class::cast);
  }

  public static Parameter<Integer> integer(String name) {
    return new Parameter<>(name, IntegerType, false, Integer.class::cast);
  }

  public static Parameter<Long> bigint(String name) {
    return new Parameter<>(name, LongType, false, Long.class::cast);
  }

  public static Parameter<Instant> timestamp(String name) {
    return new Parameter<>(
        name, TimestampType, false, micros -> DateTimeUtils.microsToInstant((Long) micros));
  }

  public static Parameter<Map<String, String>> textMap(String name) {
    Parameter<String> text = text(name);
    return new Parameter<>(
        name,
        DataTypes.createMapType(StringType, StringType),
        false,
        value -> {
          List<String> keys = text.elements(((MapData) value).keyArray());
          List<String> values = text.elements(((MapData) value).valueArray());
          Map<String, String> map = new LinkedHashMap<>();
          for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
          }
          return map;
        });
  }

  /** A parameter that takes an array of what this one takes. */
  public Parameter<List<T>> array() {
    return new Parameter<>(
        name, DataTypes.createArrayType(type), isRequired, value -> elements((ArrayData) value));
  }

  public Parameter<T> required() {
    return new Parameter<>(name, type, true, fromSpark);
  }

  private List<T> elements(ArrayData array) {
    return IntStream.range(0, array.numElements())
        .mapToObj(
            index -> {
              if (array.isNullAt(index)) {
                throw ProcedureErrors.nullInside(name);
              }
              return fromSpark.apply(array.get(index, type));
            })
        .toList();
  }
}
