package dev.serac.spark.convert;

import dev.serac.commit.evolve.Term;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.SortField;
import dev.serac.format.SortOrder;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.NullOrdering;
import org.apache.spark.sql.connector.expressions.SortDirection;

/** Partition specs and sort orders as Spark's connector expressions, and back. */
public final class SparkTransforms {
  private SparkTransforms() {}

  /** Leaves out void fields, and those whose source column the schema lacks. */
  public static org.apache.spark.sql.connector.expressions.Transform[] toSpark(
      PartitionSpec spec, Schema schema) {
    return spec.fields().stream()
        .filter(field -> isShown(field.transform(), field.sourceId(), schema))
        .map(field -> toSpark(field.transform(), field.sourceId(), schema))
        .toArray(org.apache.spark.sql.connector.expressions.Transform[]::new);
  }

  /** Leaves out void keys, and those whose source column the schema lacks. */
  public static org.apache.spark.sql.connector.expressions.SortOrder[] toSpark(
      SortOrder order, Schema schema) {
    return shownKeys(order, schema).stream()
        .map(
            key ->
                Expressions.sort(
                    toSpark(key.transform(), key.sourceId(), schema),
                    key.ascending() ? SortDirection.ASCENDING : SortDirection.DESCENDING,
                    key.nullsFirst() ? NullOrdering.NULLS_FIRST : NullOrdering.NULLS_LAST))
        .toArray(org.apache.spark.sql.connector.expressions.SortOrder[]::new);
  }

  /** One transform. Spark evaluates it with the catalog's function of the same name. */
  public static org.apache.spark.sql.connector.expressions.Transform toSpark(
      Transform transform, int sourceId, Schema schema) {
    String column = SparkNames.sql(schema, sourceId);
    if (transform instanceof Transform.Bucket bucket) {
      return Expressions.bucket(bucket.count(), column);
    }
    if (transform instanceof Transform.Truncate truncate) {
      return Expressions.apply(
          "truncate", Expressions.literal(truncate.width()), Expressions.column(column));
    }
    if (transform instanceof Transform.Time unit) {
      return switch (unit) {
        case YEAR -> Expressions.years(column);
        case MONTH -> Expressions.months(column);
        case DAY -> Expressions.days(column);
        case HOUR -> Expressions.hours(column);
      };
    }
    return transform == Transform.IDENTITY
        ? Expressions.identity(column)
        : Expressions.apply(transform.toString(), Expressions.column(column));
  }

  /**
   * Whether Spark, evaluating {@link #toSpark(Transform, int, Schema)}, gets the values that the
   * table stores. It does not for the bucket of a uuid, which it sees as text, or of a time, which
   * it counts in nanoseconds. Rows that Spark clustered by such a transform are not clustered by
   * partition, and a join must not rely on it.
   */
  public static boolean evaluatesAlike(Transform transform, Type source) {
    if (transform instanceof Transform.Unknown || !SparkTypes.isUsable(source)) {
      return false;
    }
    return !(transform instanceof Transform.Bucket)
        || (source.kind() != Type.Kind.UUID && source.kind() != Type.Kind.TIME);
  }

  /** A sort order as the property {@code sort-order} shows it, which is also valid SQL. */
  public static String describe(SortOrder order, Schema schema) {
    return shownKeys(order, schema).stream()
        .map(
            key ->
                describeTerm(key, schema)
                    + (key.ascending() ? " ASC" : " DESC")
                    + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))
        .collect(Collectors.joining(", "));
  }

  /** What a {@code PARTITIONED BY} clause asked for. */
  public static Term term(org.apache.spark.sql.connector.expressions.Transform transform) {
    List<List<String>> columns = new ArrayList<>();
    List<Long> numbers = new ArrayList<>();
    for (Expression argument : transform.arguments()) {
      if (argument instanceof NamedReference column) {
        columns.add(List.of(column.fieldNames()));
      } else if (argument instanceof Literal<?> literal && isWhole(literal.value())) {
        numbers.add(((Number) literal.value()).longValue());
      } else {
        throw ConvertErrors.wrongArguments(transform.describe(), "columns and whole numbers only");
      }
    }
    return term(transform.name(), columns, numbers);
  }

  /** The transform that SQL calls by this name, in any of its spellings. */
  public static Term term(String name, List<List<String>> columns, List<Long> numbers) {
    Transform transform =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "bucket" -> new Transform.Bucket(size(name, numbers));
          case "truncate" -> new Transform.Truncate(size(name, numbers));
          case "identity" -> Transform.IDENTITY;
          case "year", "years" -> Transform.Time.YEAR;
          case "month", "months" -> Transform.Time.MONTH;
          case "day", "days", "date" -> Transform.Time.DAY;
          case "hour", "hours", "date_hour" -> Transform.Time.HOUR;
          default -> throw ConvertErrors.unknownTransform(name);
        };
    boolean sized =
        transform instanceof Transform.Bucket || transform instanceof Transform.Truncate;
    if (columns.size() != 1 || (!sized && !numbers.isEmpty())) {
      throw ConvertErrors.wrongArguments(name, "exactly one column");
    }
    return new Term(columns.get(0), transform);
  }

  private static int size(String name, List<Long> numbers) {
    if (numbers.size() != 1 || numbers.get(0) < 1 || numbers.get(0) > Integer.MAX_VALUE) {
      throw ConvertErrors.wrongArguments(
          name, "a column and a number from 1 to " + Integer.MAX_VALUE);
    }
    return numbers.get(0).intValue();
  }

  private static boolean isWhole(Object value) {
    return value instanceof Integer
        || value instanceof Long
        || value instanceof Short
        || value instanceof Byte;
  }

  private static String describeTerm(SortField key, Schema schema) {
    // Scripts that read Apache Iceberg's property find the width second here, unlike in a spec.
    return key.transform() instanceof Transform.Truncate truncate
        ? "truncate(" + SparkNames.sql(schema, key.sourceId()) + ", " + truncate.width() + ")"
        : toSpark(key.transform(), key.sourceId(), schema).describe();
  }

  private static List<SortField> shownKeys(SortOrder order, Schema schema) {
    return order.fields().stream()
        .filter(key -> isShown(key.transform(), key.sourceId(), schema))
        .toList();
  }

  private static boolean isShown(Transform transform, int sourceId, Schema schema) {
    return transform != Transform.VOID && schema.field(sourceId).isPresent();
  }
}
