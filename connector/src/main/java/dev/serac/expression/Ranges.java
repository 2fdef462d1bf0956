package dev.serac.expression;

import dev.serac.expression.Expression.Term;
import java.util.function.Function;

/** What is known of the columns of a set of rows: a manifest's, a file's or a page's. */
public interface Ranges {
  /** {@link ValueRange#UNKNOWN} where nothing is. */
  ValueRange of(int fieldId);

  /** The range of a transform of a column. */
  default ValueRange of(Term term) {
    return TransformRanges.image(term.transform(), term.sourceType(), of(term.fieldId()));
  }

  /** Ranges from a source that knows more of a transform than follows from its column. */
  static Ranges byTerm(Function<Term, ValueRange> ranges) {
    return new Ranges() {
      @Override
      public ValueRange of(int fieldId) {
        return ValueRange.UNKNOWN;
      }

      @Override
      public ValueRange of(Term term) {
        return ranges.apply(term);
      }
    };
  }
}
