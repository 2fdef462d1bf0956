package dev.serac.spark.convert;

import dev.serac.expression.Expression;
import dev.serac.format.Schema;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/**
 * Spark's filters as {@link Expression}s. Besides columns, they may test the transform functions,
 * {@code to_date}, {@code trunc}, {@code date_trunc}, {@code year} and casts between times.
 *
 * <p>A result says for which rows the filter is true. It does not tell false from NULL.
 */
public final class SparkFilters {
  private SparkFilters() {}

  /** The filter that matches exactly the same rows, if there is one. */
  public static Optional<Expression> convert(Schema schema, Predicate predicate) {
    return exactly(schema, predicate);
  }

  public static Optional<Expression> convert(
      Schema schema, org.apache.spark.sql.catalyst.expressions.Expression condition) {
    return exactly(schema, CatalystFilters.toConnector(condition));
  }

  /** A filter that matches at least the same rows: at worst, {@link Expression#TRUE}. */
  public static Expression weaken(Schema schema, Predicate predicate) {
    return new FilterTranslation(schema).translate(predicate);
  }

  public static Expression weaken(
      Schema schema, org.apache.spark.sql.catalyst.expressions.Expression condition) {
    return new FilterTranslation(schema).translate(CatalystFilters.toConnector(condition));
  }

  private static Optional<Expression> exactly(
      Schema schema, org.apache.spark.sql.connector.expressions.Expression condition) {
    FilterTranslation translation = new FilterTranslation(schema);
    Expression filter = translation.translate(condition);
    return translation.isExact() ? Optional.of(filter) : Optional.empty();
  }
}
