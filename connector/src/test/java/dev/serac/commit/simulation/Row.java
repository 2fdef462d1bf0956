package dev.serac.commit.simulation;

import java.util.Comparator;
import java.util.List;

/** Keys may repeat. Each write gives a value that no other row has. */
record Row(int id, long value) {
  static final int KEYS = 12;

  int part() {
    return id / (KEYS / 2);
  }

  static List<Row> sorted(List<Row> rows) {
    return rows.stream()
        .sorted(Comparator.comparingInt(Row::id).thenComparingLong(Row::value))
        .toList();
  }

  @Override
  public String toString() {
    return id + "=" + value;
  }
}
