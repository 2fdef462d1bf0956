package dev.serac.spark.convert;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.spark.compat.SparkVersion;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.util.ResolveDefaultColumns;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.ColumnDefaultValue;
import org.apache.spark.sql.connector.expressions.LiteralValue;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** A table's columns as Spark's catalog API describes them: with their default values. */
public final class SparkColumns {
  private static final Set<String> EMPTY_COLLECTIONS = Set.of("array", "map");

  private SparkColumns() {}

  /** Spark itself fills in the write default where a statement gives no value. */
  public static Column[] toSpark(Schema schema) {
    return schema.columns().stream().map(SparkColumns::toSpark).toArray(Column[]::new);
  }

  private static Column toSpark(Field field) {
    DataType type = SparkTypes.toSpark(field.type());
    ColumnDefaultValue defaultValue = null;
    if (field.writeDefault() != null && SparkTypes.isUsable(field.type())) {
      Object value = SparkValues.toSpark(field.type(), field.writeDefault());
      LiteralValue<?> literal = new LiteralValue<>(value, type);
      String sql = new Literal(value, type).sql();
      defaultValue =
          SparkVersion.SINCE_4_1
              ? defaultSince41(sql, literal)
              : new ColumnDefaultValue(sql, literal);
    }
    return Column.create(field.name(), type, !field.required(), field.doc(), defaultValue, null);
  }

  private static ColumnDefaultValue defaultSince41(String sql, LiteralValue<?> literal) {
    return new ColumnDefaultValue(sql, literal, literal);
  }

  /** A query's column carries the default of the one that it selects, as text alone. */
  public static boolean mayBeInherited(ColumnDefaultValue clause) {
    return SparkVersion.SINCE_4_1 && isTextSince41(clause);
  }

  private static boolean isTextSince41(ColumnDefaultValue clause) {
    return clause.getExpression() == null;
  }

  /**
   * The one value that a {@code DEFAULT} clause stands for, or null. For a type without single
   * values it is Spark's own value, which only tells that the default is not null.
   */
  public static @Nullable Object defaultValue(
      String column, Type type, @Nullable ColumnDefaultValue clause) {
    if (clause == null) {
      return null;
    }
    return defaultValue(
        column, type, clause.getSql() != null ? clause.getSql() : clause.getValue().describe());
  }

  /** The same from the clause's text, which is empty for no clause. */
  static @Nullable Object defaultValue(String column, Type type, String sql) {
    if (sql.isEmpty()) {
      return null;
    }
    if (varies(CatalystSqlParser$.MODULE$.parseExpression(sql))) {
      throw ConvertErrors.defaultNotConstant(column, sql);
    }
    Object value =
        ResolveDefaultColumns.analyze(column, SparkTypes.toSpark(type), sql, "DEFAULT").eval(null);
    return Values.hasOrder(type) ? SparkValues.fromSpark(type, value) : value;
  }

  /** Spark folds {@code current_date}, {@code now()} and their kin as if they were constants. */
  private static boolean varies(Expression expression) {
    if (expression instanceof UnresolvedFunction function && function.arguments().isEmpty()) {
      return EMPTY_COLLECTIONS.stream().noneMatch(function.nameParts().last()::equalsIgnoreCase);
    }
    return expression instanceof UnresolvedAttribute
        || expression.nodeName().startsWith("Current")
        || CollectionConverters.asJava(expression.children()).stream()
            .anyMatch(SparkColumns::varies);
  }
}
