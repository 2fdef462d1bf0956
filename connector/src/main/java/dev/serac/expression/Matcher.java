package dev.serac.expression;

import dev.serac.expression.Expression.Comparison;
import dev.serac.expression.Expression.In;
import dev.serac.expression.Expression.IsNull;
import dev.serac.expression.Expression.Operator;
import dev.serac.expression.Expression.Predicate;
import dev.serac.expression.Expression.StartsWith;
import dev.serac.expression.Expression.Term;
import dev.serac.expression.ValueSet.Interval;
import dev.serac.format.PartitionField;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides from ranges whether a filter might, or must, be true for the rows that they describe.
 * Where the ranges cannot tell, it might and it need not. Make one for a filter and share it.
 */
public final class Matcher {
  private final Expression filter;
  private final Collection<PartitionField> partitionFields;
  private final Map<Term, Term> terms = new LinkedHashMap<>();
  private final Check check;

  public Matcher(Expression filter) {
    this(filter, List.of());
  }

  /** Also asks for the buckets of these fields, to match equalities against them. */
  Matcher(Expression filter, Collection<PartitionField> partitionFields) {
    this.filter = filter;
    this.partitionFields = partitionFields;
    this.check = compile(filter);
  }

  /** False only if no row matches. */
  public boolean mightMatch(Ranges rows) {
    return check.might(rows);
  }

  /** True only if every row matches. */
  public boolean mustMatch(Ranges rows) {
    return check.must(rows);
  }

  /** A filter that matches the same of these rows, without the parts that the ranges decide. */
  public Expression residual(Ranges rows) {
    return check.residual(rows);
  }

  /** Whether the filter is true for one row, whose values are given by field id. */
  public boolean matches(IntFunction<@Nullable Object> row) {
    return check.might(fieldId -> ValueRange.of(row.apply(fieldId)));
  }

  public Set<Integer> fieldIds() {
    return filter.fieldIds();
  }

  /** The very instances that this matcher passes to {@link Ranges#of(Term)}. */
  public List<Term> terms() {
    return List.copyOf(terms.values());
  }

  private Check compile(Expression expression) {
    if (expression instanceof Expression.And and) {
      return new Check.All(and.operands().stream().map(this::compile).toArray(Check[]::new));
    }
    if (expression instanceof Expression.Or or) {
      return new Check.Any(or.operands().stream().map(this::compile).toArray(Check[]::new));
    }
    if (expression instanceof Predicate predicate) {
      return leaf(predicate);
    }
    return expression == Expression.TRUE
        ? new Check.All(new Check[0])
        : new Check.Any(new Check[0]);
  }

  private Check leaf(Predicate predicate) {
    Comparator<Object> order = Bounds.order(predicate.term().type());
    if (predicate instanceof IsNull isNull) {
      return leaf(predicate, ValueSet.NONE, isNull.negated());
    }
    if (predicate instanceof In in) {
      return leaf(predicate, new ValueSet.Sorted(in.values(), order), in.negated());
    }
    if (predicate instanceof StartsWith starts) {
      Object end = Bounds.afterPrefix(starts.prefix());
      return leaf(
          predicate, new Interval(starts.prefix(), true, end, false, order), starts.negated());
    }
    Comparison comparison = (Comparison) predicate;
    Object value = comparison.value();
    ValueSet values =
        switch (comparison.operator()) {
          case EQUAL, NOT_EQUAL -> new ValueSet.Sorted(List.of(value), order);
          case LESS -> new Interval(null, false, value, false, order);
          case LESS_OR_EQUAL -> new Interval(null, false, value, true, order);
          case GREATER -> new Interval(value, false, null, false, order);
          case GREATER_OR_EQUAL -> new Interval(value, true, null, false, order);
        };
    return leaf(predicate, values, comparison.operator() == Operator.NOT_EQUAL);
  }

  private Check leaf(Predicate predicate, ValueSet values, boolean negated) {
    Term term = shared(predicate.term());
    boolean isNullTest = predicate instanceof IsNull;
    Check.Buckets[] buckets =
        values instanceof ValueSet.Sorted sorted && !negated && !isNullTest
            ? buckets(term, sorted.values())
            : new Check.Buckets[0];
    return new Check.Leaf(
        predicate,
        term,
        values,
        negated,
        isNullTest && !negated,
        term.type().isFloatingPoint(),
        buckets);
  }

  private Check.Buckets[] buckets(Term column, List<Object> values) {
    return partitionFields.stream()
        .filter(field -> field.sourceId() == column.fieldId())
        .map(PartitionField::transform)
        .filter(transform -> transform instanceof Transform.Bucket)
        .filter(bucket -> column.transform() == Transform.IDENTITY && bucket.accepts(column.type()))
        .distinct()
        .map(bucket -> shared(new Term(column.fieldId(), column.name(), column.type(), bucket)))
        .map(term -> Check.Buckets.lazily(term, () -> bucketsOf(term, values)))
        .toArray(Check.Buckets[]::new);
  }

  private static ValueSet bucketsOf(Term term, List<Object> values) {
    int count = ((Transform.Bucket) term.transform()).count();
    Set<Object> buckets = new HashSet<>();
    for (int i = 0; i < values.size() && buckets.size() < count; i++) {
      // A decimal hashes by its digits, so it needs the column's scale.
      Object value =
          term.sourceType() instanceof Type.Decimal type
              ? ((BigDecimal) values.get(i)).setScale(type.scale(), RoundingMode.DOWN)
              : values.get(i);
      buckets.add(term.transform().apply(term.sourceType(), value));
    }
    return new ValueSet.Sorted(In.of(term, buckets).values(), Bounds.order(Type.INT));
  }

  private Term shared(Term term) {
    return terms.computeIfAbsent(term, first -> first);
  }
}
