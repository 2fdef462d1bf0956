package dev.serac.procedures.compaction;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.error.Spelling;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.Type;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import java.util.Set;

final class CompactionErrors {
  private CompactionErrors() {}

  static SeracException unknownSpec(int specId, Set<Integer> known) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot use output-spec-id %d: the table has no such partition spec. Choose one of %s."
            .formatted(specId, known));
  }

  static SeracException badFraction(String key, String text, int max) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Invalid value '%s' for %s. Use a number above 0 and at most %d."
            .formatted(text, key, max));
  }

  static SeracException sizesOutOfOrder(String key, long bytes, String side, long target) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "%s (%d) must be %s target-file-size-bytes (%d), or every new file would need rewriting again."
            .formatted(key, bytes, side, target));
  }

  static SeracException noSuchColumn(List<String> name, Schema schema) {
    String typed = String.join(".", name);
    return new SeracException(
        ErrorCode.COLUMN_NOT_FOUND,
        "Cannot find column '%s' of the sort_order in the table.%s"
            .formatted(
                typed,
                Spelling.didYouMean(
                    typed, schema.fieldIds().stream().map(schema::fullName).toList())));
  }

  static SeracException unorderedColumn(List<String> name, Type type) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot use column %s of type %s on a curve. Choose columns of primitive types outside arrays and maps."
            .formatted(String.join(".", name), type));
  }

  static SeracException curveAmongKeys(String text) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot mix a curve with other sort keys in '%s'. Put all columns inside it, or use none."
            .formatted(text));
  }

  static SeracException rowsCameBack(String location) {
    return new SeracException(
        ErrorCode.COMMIT_CONFLICT,
        "Deletes of %s were rolled back while it was being compacted. Run the procedure again."
            .formatted(location));
  }

  static SeracException keptLosing(OpenTable table) {
    return new SeracException(
        ErrorCode.COMMIT_CONFLICT,
        "Cannot finish compacting %s: concurrent commits, the latest being snapshot %s, kept changing the same files. What was committed stays. Run it again, or leave the busy partitions out with `where`."
            .formatted(table, table.snapshot().map(Snapshot::snapshotId).orElse(null)));
  }

  static SeracException tooManyFailedCommits(int limit, SeracException last) {
    return new SeracException(
        last.code(),
        "More commits failed than partial-progress.max-failed-commits allows (%d). What was committed stays. The last failure: %s"
            .formatted(limit, last.getMessage()),
        last);
  }

  static SeracException interrupted(String table, InterruptedException cause) {
    return new SeracException(
        ErrorCode.COMMIT_REJECTED,
        "The compaction of %s was interrupted. remove_orphan_files removes the files that it did not commit."
            .formatted(table),
        cause);
  }
}
