package dev.serac.extensions.parser;

import dev.serac.commit.Change;
import dev.serac.commit.evolve.ColumnChange;
import dev.serac.commit.evolve.NameCase;
import dev.serac.commit.evolve.PartitionChange;
import dev.serac.commit.evolve.PartitionTerm;
import dev.serac.commit.evolve.SchemaChange;
import dev.serac.commit.evolve.SortKey;
import dev.serac.commit.evolve.Term;
import dev.serac.commit.evolve.WriteOrderChange;
import dev.serac.format.properties.DistributionMode;
import dev.serac.spark.syntax.Terms;
import dev.serac.spark.syntax.Tokens;
import java.util.List;
import java.util.Optional;

/** The clauses of {@code ALTER TABLE} on partition fields, write order and identifier fields. */
final class LayoutClauses {
  private LayoutClauses() {}

  /** Empty, with nothing consumed, if another clause comes next. */
  static Optional<Change> read(Tokens tokens, NameCase names) {
    if (tokens.accept("ADD", "PARTITION", "FIELD")) {
      return Optional.of(new PartitionChange(null, partitionTerm(tokens), names));
    }
    if (tokens.accept("DROP", "PARTITION", "FIELD")) {
      return Optional.of(new PartitionChange(Terms.term(tokens), null, names));
    }
    if (tokens.accept("REPLACE", "PARTITION", "FIELD")) {
      Term dropped = Terms.term(tokens);
      tokens.expect("WITH");
      return Optional.of(new PartitionChange(dropped, partitionTerm(tokens), names));
    }
    if (tokens.accept("SET", "IDENTIFIER", "FIELDS")) {
      ColumnChange change = new ColumnChange.SetIdentifiers(tokens.bracketedList(tokens::name));
      return Optional.of(new SchemaChange(List.of(change), names));
    }
    if (tokens.accept("DROP", "IDENTIFIER", "FIELDS")) {
      ColumnChange change = new ColumnChange.DropIdentifiers(tokens.bracketedList(tokens::name));
      return Optional.of(new SchemaChange(List.of(change), names));
    }
    return tokens.accept("WRITE") ? Optional.of(writeOrder(tokens, names)) : Optional.empty();
  }

  private static PartitionTerm partitionTerm(Tokens tokens) {
    Term term = Terms.term(tokens);
    return new PartitionTerm(term, tokens.accept("AS") ? tokens.simpleName() : null);
  }

  private static Change writeOrder(Tokens tokens, NameCase names) {
    boolean distributed = acceptDistribution(tokens);
    List<SortKey> keys = List.of();
    DistributionMode mode = null;
    if (tokens.accept("UNORDERED")) {
      mode = DistributionMode.NONE;
    } else if (tokens.accept("LOCALLY")) {
      tokens.expect("ORDERED", "BY");
      keys = Terms.sortKeys(tokens);
    } else if (tokens.accept("ORDERED")) {
      tokens.expect("BY");
      keys = Terms.sortKeys(tokens);
      mode = DistributionMode.RANGE;
    } else if (!distributed) {
      throw tokens.unexpected(
          "ORDERED BY, LOCALLY ORDERED BY, UNORDERED or DISTRIBUTED BY PARTITION");
    }
    if (distributed || acceptDistribution(tokens)) {
      mode = DistributionMode.HASH;
    }
    return new WriteOrderChange(keys, mode, names);
  }

  private static boolean acceptDistribution(Tokens tokens) {
    if (!tokens.accept("DISTRIBUTED")) {
      return false;
    }
    tokens.expect("BY", "PARTITION");
    return true;
  }
}
