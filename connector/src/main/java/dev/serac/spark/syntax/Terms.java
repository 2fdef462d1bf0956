package dev.serac.spark.syntax;

import dev.serac.commit.evolve.SortKey;
import dev.serac.commit.evolve.Term;
import dev.serac.spark.convert.SparkTransforms;
import java.util.ArrayList;
import java.util.List;

/** Reads partition fields and sort keys: {@code bucket(16, id)}, {@code ts DESC NULLS LAST}. */
public final class Terms {
  private Terms() {}

  /** A column, or a transform of one with its arguments in either order. */
  public static Term term(Tokens tokens) {
    List<String> name = tokens.name();
    if (!tokens.accept("(")) {
      return Term.identity(name);
    }
    List<List<String>> columns = new ArrayList<>();
    List<Long> numbers = new ArrayList<>();
    do {
      if (tokens.atNumber()) {
        numbers.add(tokens.number());
      } else {
        columns.add(tokens.name());
      }
    } while (tokens.accept(","));
    tokens.expect(")");
    return SparkTransforms.term(String.join(".", name), columns, numbers);
  }

  /** The keys after {@code ORDERED BY}. */
  public static List<SortKey> sortKeys(Tokens tokens) {
    return tokens.bracketedList(() -> sortKey(tokens));
  }

  /** Text that holds sort keys and nothing else. */
  public static List<SortKey> sortKeys(String text) {
    Tokens tokens = new Tokens(text, Parameters.NONE);
    List<SortKey> keys = sortKeys(tokens);
    tokens.expectEnd();
    return keys;
  }

  private static SortKey sortKey(Tokens tokens) {
    Term term = term(tokens);
    boolean descending = !tokens.accept("ASC") && tokens.accept("DESC");
    boolean nullsFirst = !descending;
    if (tokens.accept("NULLS")) {
      nullsFirst = tokens.accept("FIRST");
      if (!nullsFirst && !tokens.accept("LAST")) {
        throw tokens.unexpected("FIRST or LAST");
      }
    }
    return new SortKey(term, descending, nullsFirst);
  }
}
