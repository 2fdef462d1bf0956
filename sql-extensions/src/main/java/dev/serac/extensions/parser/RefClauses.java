package dev.serac.extensions.parser;

import dev.serac.commit.Change;
import dev.serac.commit.refs.DropRef;
import dev.serac.commit.refs.RefMode;
import dev.serac.commit.refs.Retention;
import dev.serac.commit.refs.SetBranch;
import dev.serac.commit.refs.SetTag;
import dev.serac.spark.syntax.Tokens;
import java.time.Duration;
import java.util.Optional;

/** The clauses of {@code ALTER TABLE} that create, replace and drop branches and tags. */
final class RefClauses {
  private RefClauses() {}

  /** Empty, with nothing consumed, if another clause comes next. */
  static Optional<Change> read(Tokens tokens) {
    if (atRef(tokens, "DROP")) {
      tokens.expect("DROP");
      return Optional.of(drop(tokens));
    }
    if (tokens.accept("CREATE", "OR", "REPLACE")) {
      return Optional.of(set(tokens, RefMode.CREATE_OR_REPLACE));
    }
    if (tokens.accept("CREATE")) {
      return Optional.of(set(tokens, RefMode.CREATE));
    }
    if (atRef(tokens, "REPLACE")) {
      tokens.expect("REPLACE");
      return Optional.of(set(tokens, RefMode.REPLACE));
    }
    return Optional.empty();
  }

  private static boolean atRef(Tokens tokens, String verb) {
    return tokens.at(verb, "BRANCH") || tokens.at(verb, "TAG");
  }

  private static boolean readIsBranch(Tokens tokens) {
    if (tokens.accept("BRANCH")) {
      return true;
    }
    if (tokens.accept("TAG")) {
      return false;
    }
    throw tokens.unexpected("BRANCH or TAG");
  }

  private static Change drop(Tokens tokens) {
    boolean isBranch = readIsBranch(tokens);
    boolean ifExists = tokens.accept("IF", "EXISTS");
    String name = tokens.simpleName();
    return isBranch ? DropRef.branch(name, ifExists) : DropRef.tag(name, ifExists);
  }

  private static Change set(Tokens tokens, RefMode verb) {
    boolean isBranch = readIsBranch(tokens);
    RefMode mode =
        verb == RefMode.CREATE && tokens.accept("IF", "NOT", "EXISTS")
            ? RefMode.CREATE_IF_NOT_EXISTS
            : verb;
    String name = tokens.simpleName();
    Long snapshotId = null;
    if (tokens.accept("AS")) {
      tokens.expect("OF", "VERSION");
      snapshotId = tokens.number();
    }
    Long maxRefAgeMs = tokens.accept("RETAIN") ? millis(tokens.count(), tokens) : null;
    if (!isBranch) {
      return new SetTag(name, snapshotId, mode, maxRefAgeMs);
    }
    Integer minSnapshots = null;
    Long maxSnapshotAgeMs = null;
    if (tokens.accept("WITH")) {
      tokens.expect("SNAPSHOT", "RETENTION");
      int count = tokens.count();
      if (tokens.accept("SNAPSHOTS")) {
        minSnapshots = count;
        maxSnapshotAgeMs = tokens.atNumber() ? millis(tokens.count(), tokens) : null;
      } else {
        maxSnapshotAgeMs = millis(count, tokens);
      }
    }
    return new SetBranch(
        name, snapshotId, mode, new Retention(maxRefAgeMs, minSnapshots, maxSnapshotAgeMs));
  }

  private static Long millis(int count, Tokens tokens) {
    if (tokens.accept("DAYS") || tokens.accept("DAY")) {
      return Duration.ofDays(count).toMillis();
    }
    if (tokens.accept("HOURS") || tokens.accept("HOUR")) {
      return Duration.ofHours(count).toMillis();
    }
    if (tokens.accept("MINUTES") || tokens.accept("MINUTE")) {
      return Duration.ofMinutes(count).toMillis();
    }
    throw tokens.unexpected("DAYS, HOURS or MINUTES");
  }
}
