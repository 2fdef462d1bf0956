package dev.serac.extensions.aggregate;

import dev.serac.extensions.plan.Plans;
import dev.serac.spark.SeracTable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.ApplyFunctionExpression;
import org.apache.spark.sql.catalyst.expressions.BitwiseAnd;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ShiftRight;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Sums a table's decimals of up to 18 digits in longs. Spark does so up to 8 digits, and beyond
 * them makes several big numbers for each row, which takes longer than reading it.
 *
 * <p>Each value is cut into parts of 21 bits that are summed apart. No part's sum can overflow
 * before a group has 2^42 rows, so the result is exact.
 */
public final class DecimalSums extends Rule<LogicalPlan> {
  private static final int PART_BITS = 21;

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!plan.containsPattern(TreePattern.AGGREGATE())) {
      return plan;
    }
    return Plans.replace(
        plan,
        node -> node instanceof Aggregate aggregate && isScanOfOurs(aggregate.child()),
        aggregate -> aggregate.mapExpressions(DecimalSums::rewrite));
  }

  /** A stream has another kind of relation, so its stored state keeps its shape. */
  private static boolean isScanOfOurs(LogicalPlan plan) {
    return (plan instanceof Project || plan instanceof Filter)
        ? isScanOfOurs(plan.children().head())
        : plan instanceof DataSourceV2Relation relation && relation.table() instanceof SeracTable;
  }

  private static Expression rewrite(Expression expression) {
    if (expression instanceof AggregateExpression call
        && !call.isDistinct()
        && call.filter().isEmpty()
        && call.deterministic()
        && call.aggregateFunction() instanceof Sum sum
        && sum.equals(new Sum(sum.child())) // not try_sum
        && sum.child().dataType() instanceof DecimalType type
        && type.precision() <= Decimal.MAX_LONG_DIGITS()
        && type.scale() >= 0) {
      return new Cast(sumOfParts(sum.child(), type), sum.dataType(), Option.empty());
    }
    return expression.mapChildren(DecimalSums::rewrite);
  }

  private static Expression sumOfParts(Expression value, DecimalType type) {
    int bits = BigInteger.TEN.pow(type.precision()).bitLength();
    Literal mask = new Literal((1L << PART_BITS) - 1, DataTypes.LongType);
    List<Expression> sums = new ArrayList<>();
    for (int shift = (bits - 1) / PART_BITS * PART_BITS; shift >= 0; shift -= PART_BITS) {
      Expression part =
          new ShiftRight(new UnscaledValue(value), new Literal(shift, DataTypes.IntegerType));
      // The highest part keeps the sign.
      sums.add(new Sum(sums.isEmpty() ? part : new BitwiseAnd(part, mask)).toAggregateExpression());
    }
    return new ApplyFunctionExpression(new JoinParts(sums.size(), type.scale()), Plans.seq(sums));
  }

  /** Puts the sums of the parts together again, from the highest. */
  private record JoinParts(int parts, int scale) implements ScalarFunction<Decimal> {
    @Override
    public @Nullable Decimal produceResult(InternalRow sums) {
      if (sums.isNullAt(0)) {
        return null;
      }
      BigInteger total = BigInteger.ZERO;
      for (int part = 0; part < parts; part++) {
        total = total.shiftLeft(PART_BITS).add(BigInteger.valueOf(sums.getLong(part)));
      }
      return Decimal.apply(new BigDecimal(total, scale), DecimalType.MAX_PRECISION(), scale);
    }

    @Override
    public DataType[] inputTypes() {
      return Collections.nCopies(parts, DataTypes.LongType).toArray(DataType[]::new);
    }

    @Override
    public DataType resultType() {
      return new DecimalType(DecimalType.MAX_PRECISION(), scale);
    }

    @Override
    public String name() {
      return "serac_sum_of_parts";
    }

    @Override
    public String canonicalName() {
      return name() + "(" + scale + ")";
    }
  }
}
