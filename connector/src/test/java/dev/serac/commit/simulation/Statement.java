package dev.serac.commit.simulation;

import dev.serac.commit.snapshot.ConflictCheck;
import dev.serac.expression.Expression;
import dev.serac.format.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * What a statement means, as a function of the table's rows.
 *
 * @param otherKeys those that a subquery reads
 */
record Statement(int number, Kind kind, List<Integer> keys, List<Integer> otherKeys) {
  enum Kind {
    INSERT,
    /** A streaming engine's equality delete and new row, written without reading. */
    BLIND_UPSERT,
    /** Drops whole files, whichever the partition has when it commits. */
    DELETE_PARTITION,
    DELETE,
    UPDATE,
    UPDATE_FROM_SUBQUERY,
    MERGE,
    INSERT_ONLY_MERGE;

    boolean isBlind() {
      return this == INSERT || this == BLIND_UPSERT || this == DELETE_PARTITION;
    }
  }

  /** The conflict checks, by name, so that a test can leave one out. */
  enum Check {
    NO_NEW_ROWS,
    NO_NEW_DELETES,
    FILES_UNCHANGED
  }

  record Effect(List<Row> removed, List<Row> added) {
    Effect {
      removed = Row.sorted(removed);
      added = Row.sorted(added);
    }
  }

  static Statement random(int number, Kind kind, Random random) {
    int first = random.nextInt(2) * Row.KEYS / 2;
    List<Integer> keys =
        kind == Kind.DELETE_PARTITION
            ? IntStream.range(first, first + Row.KEYS / 2).boxed().toList()
            : someKeys(random, kind == Kind.INSERT ? 6 : 2);
    return new Statement(
        number, kind, keys, kind == Kind.UPDATE_FROM_SUBQUERY ? someKeys(random, 2) : List.of());
  }

  private static List<Integer> someKeys(Random random, int atMost) {
    return random.ints(1 + random.nextInt(atMost), 0, Row.KEYS).distinct().boxed().toList();
  }

  Effect effectOn(List<Row> table) {
    List<Row> matched = table.stream().filter(row -> keys.contains(row.id())).toList();
    long subquery =
        table.stream().filter(row -> otherKeys.contains(row.id())).mapToLong(Row::value).sum();
    List<Row> updated =
        matched.stream()
            .map(row -> new Row(row.id(), 101 * (row.value() + subquery) + number))
            .toList();
    List<Row> source = keys.stream().map(key -> new Row(key, number)).toList();
    List<Row> unmatched = new ArrayList<>(source);
    unmatched.removeIf(row -> matched.stream().anyMatch(other -> other.id() == row.id()));
    return switch (kind) {
      case INSERT -> new Effect(List.of(), source);
      case BLIND_UPSERT -> new Effect(matched, source);
      case DELETE, DELETE_PARTITION -> new Effect(matched, List.of());
      case UPDATE, UPDATE_FROM_SUBQUERY -> new Effect(matched, updated);
      case INSERT_ONLY_MERGE -> new Effect(List.of(), unmatched);
      case MERGE -> {
        unmatched.addAll(updated);
        yield new Effect(matched, unmatched);
      }
    };
  }

  /** Matches all that it reads. */
  Expression scanFilter() {
    return anyOf(keys).or(anyOf(otherKeys));
  }

  /** What serializable isolation asks for, as {@code spark.rowlevel.TargetScan} lists it. */
  List<ConflictCheck> checks(Check leftOut) {
    List<Integer> onlyRead = kind == Kind.INSERT_ONLY_MERGE ? keys : otherKeys;
    List<ConflictCheck> checks = new ArrayList<>();
    if (leftOut != Check.NO_NEW_ROWS) {
      checks.add(ConflictCheck.noNewRows(scanFilter()));
    }
    if (leftOut != Check.NO_NEW_DELETES && !onlyRead.isEmpty()) {
      checks.add(ConflictCheck.noNewDeletes(anyOf(onlyRead)));
    }
    return checks;
  }

  Expression partition() {
    Expression.Term part = Expression.Term.column(2, "part", Type.INT);
    return Expression.In.of(part, List.of(new Row(keys.get(0), 0).part()));
  }

  private static Expression anyOf(List<Integer> ids) {
    return ids.isEmpty()
        ? Expression.FALSE
        : Expression.In.of(Expression.Term.column(1, "id", Type.INT), ids);
  }

  @Override
  public String toString() {
    return "#" + number + " " + kind + keys + (otherKeys.isEmpty() ? "" : " reading " + otherKeys);
  }
}
