package dev.serac.spark.functions;

import dev.serac.spark.functions.TimeFunction.Days;
import dev.serac.spark.functions.TimeFunction.Hours;
import dev.serac.spark.functions.TimeFunction.Months;
import dev.serac.spark.functions.TimeFunction.Years;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The functions of a catalog. Users call them under {@code system}; Spark looks under the empty
 * namespace for those that a write distribution or a reported partitioning names.
 */
public final class Functions {
  private static final List<UnboundFunction> ALL =
      List.of(
          new Unbound("bucket", "bucket(N, col): col's hash bucket", BucketFunction::bind),
          time("days", "the date of col, in UTC", Days::new),
          time("hours", "hours since 1970", Hours::new),
          new Unbound("iceberg_version", "iceberg_version(): the version", VersionFunction::bind),
          time("months", "months since 1970", Months::new),
          new Unbound("truncate", "truncate(W, col): col cut to W", TruncateFunction::bind),
          time("years", "years since 1970", Years::new));

  private Functions() {}

  public static Optional<UnboundFunction> load(Identifier identifier) {
    if (!livesIn(identifier.namespace())) {
      return Optional.empty();
    }
    return ALL.stream()
        .filter(function -> function.name().equalsIgnoreCase(identifier.name()))
        .findFirst();
  }

  public static Identifier[] list(String[] namespace) {
    return ALL.stream()
        .filter(function -> livesIn(namespace))
        .map(function -> Identifier.of(namespace, function.name()))
        .toArray(Identifier[]::new);
  }

  public static boolean livesIn(String[] namespace) {
    return namespace.length == 0
        || (namespace.length == 1 && namespace[0].equalsIgnoreCase("system"));
  }

  private static Unbound time(String name, String result, Function<DataType, TimeFunction> make) {
    return new Unbound(name, name + "(col): " + result, types -> TimeFunction.bind(types, make));
  }

  private interface Binder extends Function<List<DataType>, BoundFunction>, Serializable {}

  private record Unbound(String name, String description, Binder binder)
      implements UnboundFunction {
    @Override
    public BoundFunction bind(StructType arguments) {
      return binder.apply(Arrays.stream(arguments.fields()).map(StructField::dataType).toList());
    }
  }
}
