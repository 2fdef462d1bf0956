package dev.serac.extensions.rowlevel;

import dev.serac.expression.Expression.Term;
import dev.serac.extensions.plan.Plans;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import scala.Option;

/** The join of a MERGE's target with its source, and the equalities that its condition requires. */
final class MergeJoin {
  /**
   * A row of the target can match only a source row whose {@code value} its {@code column} equals.
   *
   * @param value an expression on the source, of the column's type
   * @param matchesNull whether NULL matches NULL, as with {@code <=>}
   */
  record Key(Attribute column, Term term, Expression value, boolean matchesNull) {}

  private final Join join;
  private final int sourceSide;
  private final List<Key> keys = new ArrayList<>();
  private final List<Expression> sourceConditions = new ArrayList<>();

  static MergeJoin sourceOnLeft(Join join, DataSourceV2Relation target, OpenTable table) {
    return new MergeJoin(join, 0, target, table.schema());
  }

  static MergeJoin sourceOnRight(Join join, DataSourceV2Relation target, OpenTable table) {
    return new MergeJoin(join, 1, target, table.schema());
  }

  private MergeJoin(Join join, int sourceSide, DataSourceV2Relation target, Schema schema) {
    this.join = join;
    this.sourceSide = sourceSide;
    for (Expression condition : conjuncts(join.condition().getOrElse(Literal::TrueLiteral))) {
      if (isOnSource(condition)) {
        sourceConditions.add(condition);
      } else if (condition instanceof EqualTo || condition instanceof EqualNullSafe) {
        BinaryComparison equality = (BinaryComparison) condition;
        boolean matchesNull = condition instanceof EqualNullSafe;
        key(equality.left(), equality.right(), matchesNull, target, schema)
            .or(() -> key(equality.right(), equality.left(), matchesNull, target, schema))
            .ifPresent(keys::add);
      }
    }
  }

  /** The same join after its expressions have been rewritten. */
  MergeJoin as(Join rewritten, DataSourceV2Relation target, OpenTable table) {
    return new MergeJoin(rewritten, sourceSide, target, table.schema());
  }

  LogicalPlan source() {
    return join.children().apply(sourceSide);
  }

  LogicalPlan withSource(LogicalPlan sameJoin, LogicalPlan rows) {
    List<LogicalPlan> sides = new ArrayList<>(Plans.list(sameJoin.children()));
    sides.set(sourceSide, rows);
    return sameJoin.withNewChildren(Plans.seq(sides));
  }

  /** With NOT MATCHED BY SOURCE, the rows that no source row matches are needed too. */
  boolean needsWholeTarget() {
    return join.joinType().equals(LeftOuter$.MODULE$) || join.joinType().equals(FullOuter$.MODULE$);
  }

  boolean inserts() {
    return !join.joinType().equals(Inner$.MODULE$) && !join.joinType().equals(LeftOuter$.MODULE$);
  }

  List<Key> keys() {
    return keys;
  }

  /** A key's value, or NULL for a row that other conditions rule out, and may keep from failing. */
  Expression guardedValue(Key key) {
    Expression value = key.value();
    for (Expression condition : com.google.common.collect.Lists.reverse(sourceConditions)) {
      value = new If(condition, value, new Literal(null, value.dataType()));
    }
    return value;
  }

  /** Whether, in every matched row, the column already holds exactly this value. */
  boolean equates(Attribute column, Expression value) {
    return keys.stream()
        .anyMatch(
            key ->
                key.column().exprId().equals(column.exprId()) && key.value().semanticEquals(value));
  }

  private Optional<Key> key(
      Expression onTarget,
      Expression onSource,
      boolean matchesNull,
      DataSourceV2Relation target,
      Schema schema) {
    if (!isOnSource(onSource)) {
      return Optional.empty();
    }
    if (onTarget instanceof Cast cast
        && isExactWidening(cast.child().dataType(), cast.dataType())) {
      Expression narrowed =
          new Cast(onSource, cast.child().dataType(), Option.empty(), EvalMode.TRY());
      return key(cast.child(), narrowed, matchesNull, target, schema);
    }
    List<? extends Attribute> columns = Plans.list(target.output());
    for (int position = 0; position < schema.columns().size(); position++) {
      Attribute column = columns.get(position);
      Field field = schema.columns().get(position);
      if (onTarget instanceof Attribute named
          && named.exprId().equals(column.exprId())
          && onSource.dataType().equals(column.dataType())
          && equalMeansSame(field)) {
        return Optional.of(
            new Key(
                column,
                Term.column(field.id(), field.name(), field.type()),
                onSource,
                matchesNull));
      }
    }
    return Optional.empty();
  }

  private boolean isOnSource(Expression expression) {
    return expression.references().subsetOf(source().outputSet());
  }

  /**
   * Not floats, where -0.0 equals 0.0, nor types that Spark holds in another form than files do.
   */
  private static boolean equalMeansSame(Field field) {
    return switch (field.type().kind()) {
      case BOOLEAN, INT, LONG, DECIMAL, DATE, TIMESTAMP, TIMESTAMPTZ, STRING, BINARY -> true;
      default -> false;
    };
  }

  private static boolean isExactWidening(DataType from, DataType to) {
    return isExact(from) && isExact(to) && Cast.canUpCast(from, to);
  }

  private static boolean isExact(DataType type) {
    return type instanceof IntegralType || type instanceof DecimalType;
  }

  private static List<Expression> conjuncts(Expression condition) {
    List<Expression> parts = new ArrayList<>();
    if (condition instanceof And and) {
      parts.addAll(conjuncts(and.left()));
      parts.addAll(conjuncts(and.right()));
    } else if (!condition.equals(Literal.TrueLiteral())) {
      parts.add(condition);
    }
    return parts;
  }
}
