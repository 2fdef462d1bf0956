package dev.serac.spark.streaming;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.spark.session.OpenTable;

final class StreamErrors {
  private StreamErrors() {}

  static SeracException foreignOffset(String json, Exception cause) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot resume from the checkpoint's offset %s: it is damaged, or belongs to another kind"
                + " of source. Start the stream with a new checkpointLocation, and with the option"
                + " stream-from-timestamp to leave out what it has already read.")
            .formatted(json),
        cause);
  }

  static SeracException timeTravel(OpenTable table) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        ("Cannot stream from a tag or a past version of %s, which never changes. Stream from the"
                + " table or a branch, with stream-from-timestamp or start-snapshot-id.")
            .formatted(table));
  }

  static SeracException hasAnEnd(String option) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot use the option %s in a stream, which has no end. Remove it, or use a batch read."
            .formatted(option));
  }

  static SeracException columnChanged(OpenTable table, String column) {
    return new SeracException(
        ErrorCode.INVALID_CHANGE,
        ("The stream from %s has stopped, because new rows may not fit its column %s: that was"
                + " widened, made optional or dropped. Restart the query with the same checkpoint;"
                + " it goes on with the new schema.")
            .formatted(table, column));
  }
}
