package dev.serac.spark.read.filter;

import dev.serac.expression.Expression;
import dev.serac.expression.Matcher;
import dev.serac.spark.read.vector.FieldVectors;
import dev.serac.spark.read.vector.RowSelection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A filter, compiled once for bounds and for rows. Any number of tasks may share it. It never drops
 * a row that matches, but may keep one that does not.
 */
public record RowFilter(List<Conjunct> conjuncts) {
  public static final RowFilter NONE = new RowFilter(List.of());

  /** One operand of the filter's outermost AND. */
  public record Conjunct(Expression expression, Matcher matcher, RowTest test) {}

  public static RowFilter compile(Expression filter) {
    List<Expression> operands =
        filter instanceof Expression.And and ? and.operands() : List.of(filter);
    return new RowFilter(
        operands.stream()
            .filter(operand -> operand != Expression.TRUE)
            .map(e -> new Conjunct(e, new Matcher(e), RowTests.compile(e)))
            .toList());
  }

  public RowFilter and(RowFilter other) {
    return new RowFilter(Stream.concat(conjuncts.stream(), other.conjuncts.stream()).toList());
  }

  public boolean keepsEverything() {
    return conjuncts.isEmpty();
  }

  public Set<Integer> fieldIds() {
    return conjuncts.stream()
        .flatMap(conjunct -> conjunct.matcher.fieldIds().stream())
        .collect(Collectors.toSet());
  }

  public void keepMatching(FieldVectors batch, RowSelection rows) {
    for (Conjunct conjunct : conjuncts) {
      conjunct.test.keepMatching(batch, rows);
    }
  }
}
