package dev.serac.spark.version;

import com.google.common.primitives.Longs;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.TableMetadata.SnapshotLogEntry;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Settings;
import dev.serac.spark.session.Version;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks up the versions of a table. One that is not there is an error. */
public final class Versions {
  private static final Pattern SUFFIX =
      Pattern.compile(
          "(branch|tag)_(.+)|(snapshot_id|at_timestamp)_(-?\\d+)", Pattern.CASE_INSENSITIVE);

  private Versions() {}

  /** What the table's bare name means in this session: its audit branch, or else main. */
  public static Version ofSession(OpenTable table) {
    Optional<String> name = auditBranch(table);
    if (name.isEmpty()) {
      return Version.MAIN;
    }
    // The first write creates it.
    return table.metadata().ref(name.get()).isPresent()
        ? ofBranch(table, name.get())
        : new Version.Branch(name.get());
  }

  /** The version that the last part of a name such as {@code t.tag_v1} chooses, if it is one. */
  public static Optional<Version> ofSuffix(OpenTable table, String suffix) {
    Matcher parts = SUFFIX.matcher(suffix);
    if (!parts.matches()) {
      return Optional.empty();
    }
    if (parts.group(1) != null) {
      boolean isBranch = parts.group(1).equalsIgnoreCase("branch");
      return Optional.of(isBranch ? ofBranch(table, parts.group(2)) : ofTag(table, parts.group(2)));
    }
    boolean isId = parts.group(3).equalsIgnoreCase("snapshot_id");
    return Optional.ofNullable(Longs.tryParse(parts.group(4)))
        .map(number -> isId ? ofSnapshot(table, number) : asOf(table, number));
  }

  /** The suffixes of all the table's branches and tags. */
  public static List<String> refSuffixes(TableMetadata table) {
    return table.refs().entrySet().stream()
        .map(ref -> word(ref.getValue().kind()) + "_" + ref.getKey())
        .toList();
  }

  /** {@code VERSION AS OF}: a snapshot's id comes before a reference with that number as name. */
  public static Version ofIdOrRef(OpenTable table, String version) {
    Long id = Longs.tryParse(version.strip());
    Optional<SnapshotRef> ref = table.metadata().ref(version);
    if (id != null && (ref.isEmpty() || table.metadata().snapshot(id).isPresent())) {
      return ofSnapshot(table, id);
    }
    if (ref.isEmpty() && !version.equals(SnapshotRef.MAIN)) {
      throw VersionErrors.refNotFound(table, "snapshot ID or reference name", version);
    }
    return ref.filter(SnapshotRef::isTag).isPresent()
        ? ofTag(table, version)
        : ofBranch(table, version);
  }

  /** The snapshot that was current at a time, from the very millisecond of its commit. */
  public static Version asOf(OpenTable table, long millis) {
    List<SnapshotLogEntry> log = table.metadata().snapshotLog();
    return log.stream()
        .filter(entry -> entry.timestampMillis() <= millis)
        .reduce((earlier, later) -> later)
        .map(entry -> ofSnapshot(table, entry.snapshotId()))
        .orElseThrow(
            () ->
                VersionErrors.noSnapshotAt(
                    table,
                    millis,
                    log.stream().mapToLong(SnapshotLogEntry::timestampMillis).min()));
  }

  public static Version ofSnapshot(OpenTable table, long snapshotId) {
    return new Version.Pinned(
        table
            .metadata()
            .snapshot(snapshotId)
            .orElseThrow(() -> VersionErrors.snapshotNotFound(table, snapshotId)));
  }

  static Version ofBranch(OpenTable table, String name) {
    if (!name.equals(SnapshotRef.MAIN)) {
      ref(table, name, SnapshotRef.Kind.BRANCH);
    }
    return new Version.Branch(name);
  }

  static Version ofTag(OpenTable table, String name) {
    return ofSnapshot(table, ref(table, name, SnapshotRef.Kind.TAG).snapshotId());
  }

  static Optional<String> auditBranch(OpenTable table) {
    return Settings.session("spark.wap.branch")
        .filter(name -> TableProperties.WAP_ENABLED.in(table.metadata().properties()));
  }

  private static SnapshotRef ref(OpenTable table, String name, SnapshotRef.Kind kind) {
    SnapshotRef ref =
        table
            .metadata()
            .ref(name)
            .orElseThrow(() -> VersionErrors.refNotFound(table, word(kind), name));
    if (ref.kind() != kind) {
      throw VersionErrors.wrongKindOfRef(name, word(kind), word(ref.kind()));
    }
    return ref;
  }

  private static String word(SnapshotRef.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
