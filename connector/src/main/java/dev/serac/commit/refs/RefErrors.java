package dev.serac.commit.refs;

import static dev.serac.error.ErrorCode.INVALID_ARGUMENT;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.error.Spelling;
import dev.serac.format.Snapshot;
import dev.serac.format.SnapshotRef.Kind;
import dev.serac.format.TableMetadata;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

final class RefErrors {
  private RefErrors() {}

  static String word(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  static SeracException snapshotNotFound(long snapshotId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        "Cannot find snapshot %d: this unknown snapshot id has expired or never existed. Choose a snapshot_id from the table's snapshots metadata table."
            .formatted(snapshotId));
  }

  static SeracException notFound(TableMetadata table, String name, String what) {
    String hint =
        Spelling.nearMiss(name, table.refs().keySet())
            .map(near -> " Did you mean '" + near + "'?")
            .orElse("");
    return new SeracException(
        ErrorCode.REF_NOT_FOUND,
        "The %s %s does not exist.%s The table's refs metadata table lists its branches and tags."
            .formatted(what, name, hint));
  }

  static SeracException alreadyExists(String name, Kind kind) {
    return new SeracException(
        ErrorCode.REF_ALREADY_EXISTS,
        "Ref %s already exists, as a %s. Choose another name, or use REPLACE."
            .formatted(name, word(kind)));
  }

  static SeracException otherKind(String name, Kind actual, Kind wanted) {
    return invalid(
        "Ref %s is a %s not a %s. Name a %s instead."
            .formatted(name, word(actual), word(wanted), word(wanted)));
  }

  static SeracException blankName(Kind kind) {
    return invalid("The name of a %s cannot be empty.".formatted(word(kind)));
  }

  static SeracException notPositive(String what, Number value) {
    return invalid("%s must be greater than 0, but is %s.".formatted(what, value));
  }

  static SeracException dropMain() {
    return invalid(
        "Cannot remove main branch: it is the table itself. To empty it, use TRUNCATE TABLE.");
  }

  static SeracException mainIsEmpty(String name) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        "Cannot point %s at main, because main has no snapshot. Write to the table first, or choose a snapshot with AS OF VERSION."
            .formatted(name));
  }

  static SeracException notAnAncestor(long snapshotId) {
    return invalid(
        "Cannot roll back to snapshot %d: it is not an ancestor of the current state. To go there all the same, call set_current_snapshot."
            .formatted(snapshotId));
  }

  static SeracException nothingBefore(long millis, List<Snapshot> newestFirst) {
    String remedy =
        newestFirst.isEmpty()
            ? "The table has no snapshot yet."
            : "Choose a time after that of the oldest, %s."
                .formatted(
                    Instant.ofEpochMilli(
                        newestFirst.get(newestFirst.size() - 1).timestampMillis()));
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        "Cannot roll back: there is no valid snapshot older than %s. %s"
            .formatted(Instant.ofEpochMilli(millis), remedy));
  }

  static SeracException diverged(String branch, String to) {
    return invalid(
        "Cannot fast-forward: %s is not an ancestor of %s. Cherry-pick the snapshots that it lacks, or give up its own with REPLACE BRANCH."
            .formatted(branch, to));
  }

  static SeracException cannotPick(Snapshot source) {
    return invalid(
        "Cannot cherry-pick snapshot %d (%s): it is not an append, a dynamic overwrite, or a fast-forward of main. Run its statement again on main."
            .formatted(source.snapshotId(), source.operation()));
  }

  static SeracException overwriteOfAnotherLine(long snapshotId, long parentId) {
    return invalid(
        "Cannot cherry-pick the overwrite %d: it is based on %d, which is not an ancestor of the current state. Run the overwrite again on main."
            .formatted(snapshotId, parentId));
  }

  static SeracException alreadyPicked(long snapshotId, long ancestorId) {
    return invalid(
        "Cannot cherry-pick snapshot %d: %s, so main has its change."
            .formatted(
                snapshotId,
                snapshotId == ancestorId
                    ? "it is already an ancestor"
                    : "it was already picked to create ancestor " + ancestorId));
  }

  static SeracException wapIdPublished(String wapId, long snapshotId, long ancestorId) {
    return invalid(
        "Duplicate request to cherry-pick snapshot %d: its WAP id '%s' was published already, in snapshot %d. Stage each write under an id of its own."
            .formatted(snapshotId, wapId, ancestorId));
  }

  static SeracException unknownWapId(String wapId) {
    return new SeracException(
        ErrorCode.SNAPSHOT_NOT_FOUND,
        "Cannot apply unknown WAP ID '%s'. Look for summary['wap.id'] in the table's snapshots metadata table."
            .formatted(wapId));
  }

  static SeracException ambiguousWapId(String wapId, List<Long> snapshotIds) {
    return invalid(
        "Cannot apply non-unique WAP ID '%s': multiple snapshots have it, %s. Publish one of them with cherrypick_snapshot."
            .formatted(wapId, snapshotIds));
  }

  private static SeracException invalid(String message) {
    return new SeracException(INVALID_ARGUMENT, message);
  }
}
