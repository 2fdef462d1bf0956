package dev.serac.spark.changes;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.spark.session.OpenTable;

final class FeedErrors {
  private FeedErrors() {}

  static SeracException timeTravel(OpenTable table) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        ("Cannot time travel in the changelog %s.changes. Choose its end with the option"
                + " end-snapshot-id or end-timestamp.")
            .formatted(table));
  }

  static SeracException nameTaken(OpenTable table, String column) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot show the changes of %s: the feed adds a column %s, and the table has one of that"
                + " name. Rename the table's column.")
            .formatted(table, column));
  }
}
