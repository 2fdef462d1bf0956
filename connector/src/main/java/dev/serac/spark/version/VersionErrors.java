package dev.serac.spark.version;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.spark.session.OpenTable;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;

final class VersionErrors {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSXXX");

  private VersionErrors() {}

  static SeracException snapshotNotFound(OpenTable table, Object snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        ("Cannot find snapshot with ID %s in %s: it has expired or never existed. Choose a"
                + " snapshot_id from %2$s.snapshots.")
            .formatted(snapshotId, table));
  }

  static SeracException refNotFound(OpenTable table, String kind, String name) {
    return new SeracException(
        ErrorCode.REF_NOT_FOUND,
        "Cannot find the %s '%s' in %s: it does not exist. Choose a name from %3$s.refs."
            .formatted(kind, name, table));
  }

  static SeracException wrongKindOfRef(String name, String wanted, String actual) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot use '%s' as a %s: it is a %s. Ask for it as a %3$s."
            .formatted(name, wanted, actual));
  }

  static SeracException noSnapshotAt(OpenTable table, long millis, OptionalLong earliestMillis) {
    String remedy =
        earliestMillis.isPresent()
            ? "Its history starts at " + time(earliestMillis.getAsLong()) + ": choose a later time."
            : "It has no history yet.";
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        "Cannot find a snapshot older than %s in %s. %s".formatted(time(millis), table, remedy));
  }

  static SeracException severalVersions(List<String> options) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot use the options %s together, as each chooses a version. Keep only one."
            .formatted(String.join(" and ", options)));
  }

  static SeracException versionAlreadyChosen(OpenTable table, String option) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot use the option %s: the statement already chose another version of %s. Keep only one."
            .formatted(option, table));
  }

  static SeracException otherSchema(OpenTable table, String option) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot read %s with the option %s here: its columns have changed since. Use the option"
                + " versionAsOf or timestampAsOf, or set"
                + " spark.sql.extensions=dev.serac.spark.SeracExtensions.")
            .formatted(table, option));
  }

  static SeracException mistypedOption(String typed, String meant) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Unknown option '%s'. Did you mean '%s'? Ignoring it could read or change other rows."
            .formatted(typed, meant));
  }

  static SeracException notWritable(OpenTable table) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot write to a tag or a past snapshot of %s. Write to the table, or to a branch of it."
            .formatted(table));
  }

  static SeracException branchAndAuditBranch(String branch, String auditBranch) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        ("Cannot write to both branch %s and the WAP branch %s. Leave the branch out of the"
                + " statement, or RESET spark.wap.branch.")
            .formatted(branch, auditBranch));
  }

  private static String time(long millis) {
    return TIME.format(
        Instant.ofEpochMilli(millis)
            .atZone(DateTimeUtils.getZoneId(SQLConf.get().sessionLocalTimeZone())));
  }
}
