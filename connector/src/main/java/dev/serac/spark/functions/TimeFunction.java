package dev.serac.spark.functions;

import dev.serac.format.Transform.Time;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** {@code years}, {@code months}, {@code days} and {@code hours} of a date or a timestamp. */
public sealed interface TimeFunction extends ScalarFunction<Integer> {
  DataType source();

  static TimeFunction bind(List<DataType> types, Function<DataType, TimeFunction> make) {
    Arguments.require(types.size() == 1, "one argument");
    TimeFunction function = make.apply(types.get(0));
    boolean takesDates = !(function instanceof Hours);
    Arguments.require(
        Arguments.TIMESTAMPS.contains(function.source())
            || (takesDates && function.source().equals(DataTypes.DateType)),
        takesDates ? "the value to be a date or a timestamp" : "the value to be a timestamp");
    return function;
  }

  @Override
  default String name() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  @Override
  default String canonicalName() {
    return "iceberg." + name() + "(" + source().catalogString() + ")";
  }

  @Override
  default DataType[] inputTypes() {
    return new DataType[] {source()};
  }

  @Override
  default DataType resultType() {
    return DataTypes.IntegerType;
  }

  record Years(DataType source) implements TimeFunction {
    public static int invoke(int days) {
      return Time.YEAR.ofDays(days);
    }

    public static int invoke(long micros) {
      return Time.YEAR.ofMicros(micros);
    }
  }

  record Months(DataType source) implements TimeFunction {
    public static int invoke(int days) {
      return Time.MONTH.ofDays(days);
    }

    public static int invoke(long micros) {
      return Time.MONTH.ofMicros(micros);
    }
  }

  record Days(DataType source) implements TimeFunction {
    public static int invoke(int days) {
      return days;
    }

    public static int invoke(long micros) {
      return Time.DAY.ofMicros(micros);
    }

    @Override
    public DataType resultType() {
      return DataTypes.DateType;
    }
  }

  record Hours(DataType source) implements TimeFunction {
    public static int invoke(long micros) {
      return Time.HOUR.ofMicros(micros);
    }
  }
}
