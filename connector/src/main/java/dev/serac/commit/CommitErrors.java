package dev.serac.commit;

import dev.serac.catalog.Table;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Snapshot;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public final class CommitErrors {
  private static final String RUN_AGAIN = "Nothing was committed. Run the statement again.";

  private CommitErrors() {}

  /** {@code deed} continues a sentence whose subject is the other commit. */
  public static SeracException conflict(Table table, long otherSnapshotId, String deed) {
    return new SeracException(
        ErrorCode.COMMIT_CONFLICT,
        "Cannot commit to %s, because of a conflicting concurrent commit: %s %s. %s"
            .formatted(table, describe(table, otherSnapshotId), deed, RUN_AGAIN));
  }

  public static SeracException conflict(Table table, String cause, @Nullable Throwable evidence) {
    return new SeracException(
        ErrorCode.COMMIT_CONFLICT,
        "Cannot commit to %s, because of a conflicting concurrent change: %s. %s"
            .formatted(table, cause, RUN_AGAIN),
        evidence);
  }

  public static SeracException layoutChanged(Table table) {
    return conflict(table, "its columns, partitioning or sort order were changed", null);
  }

  static SeracException anotherTable(Table table) {
    return new SeracException(
        ErrorCode.TABLE_NOT_FOUND,
        "Cannot commit to %s: the table was dropped or renamed, and another one has its name. %s"
            .formatted(table, RUN_AGAIN));
  }

  static SeracException createdMeanwhile(Table table) {
    return new SeracException(
        ErrorCode.TABLE_ALREADY_EXISTS,
        "Cannot create %s: the table already exists. Choose another name, or use CREATE OR REPLACE."
            .formatted(table));
  }

  static SeracException outOfRetries(Table table, @Nullable Throwable lastFailure) {
    String winner =
        table.metadata().snapshots().keySet().stream()
            .reduce((older, newer) -> newer)
            .map(id -> " The latest is " + describe(table, id) + ".")
            .orElse("");
    return new SeracException(
        ErrorCode.COMMIT_REJECTED,
        "Cannot commit to %s: concurrent commits came first at every attempt.%s %s"
                .formatted(table, winner, RUN_AGAIN)
            + " To try for longer, unset commit.retry.num-retries or raise"
            + " commit.retry.total-timeout-ms.",
        lastFailure);
  }

  static SeracException refusedWithoutRival(Table table, RuntimeException refusal) {
    return new SeracException(
        ErrorCode.CATALOG_UNAVAILABLE,
        ("The catalog keeps refusing the commit to %s, though no other commit has come first."
                + " Nothing was committed. See the catalog's log. Its last answer: %s")
            .formatted(table, refusal.getMessage()),
        refusal);
  }

  static SeracException interrupted(Table table, InterruptedException cause) {
    return new SeracException(
        ErrorCode.COMMIT_REJECTED,
        "The commit to %s was interrupted while it waited for its turn. %s"
            .formatted(table, RUN_AGAIN),
        cause);
  }

  static SeracException outcomeUnknown(Table table, Throwable cause) {
    return new SeracException(
        ErrorCode.COMMIT_OUTCOME_UNKNOWN,
        ("It is unknown whether the commit to %s has landed, so its files were kept. Look at the"
                + " table's snapshots and metadata_log_entries before you run the statement again."
                + " The cause: %s")
            .formatted(table, cause.getMessage()),
        cause);
  }

  public static SeracException writeToTag(Table table, String tag) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot write to %s of %s: it is a tag, not a branch. Write to a branch instead."
            .formatted(tag, table));
  }

  public static SeracException deletesInFormat1(Table table) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot add delete files to %s, which has format version 1. Set 'format-version' to 2."
            .formatted(table));
  }

  static SeracException badJobVersion(String key, String text) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "The table property %s is '%s', which is not a version. Set it to a number, or unset it."
            .formatted(key, text));
  }

  private static String describe(Table table, long snapshotId) {
    return "snapshot "
        + snapshotId
        + table.metadata().snapshot(snapshotId).map(CommitErrors::details).orElse("");
  }

  private static String details(Snapshot snapshot) {
    String application = snapshot.summary().get("app-id");
    return " (%s at %s%s)"
        .formatted(
            snapshot.operation() == null ? "made" : snapshot.operation(),
            Instant.ofEpochMilli(snapshot.timestampMillis()),
            application == null ? "" : ", by " + application);
  }
}
