package dev.serac.spark.version;

import dev.serac.error.Spelling;
import dev.serac.format.properties.ValueType;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Settings;
import dev.serac.spark.session.Version;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The options of a read or a write that choose a version of the table. */
public final class VersionOptions {
  public static final String VERSION_AS_OF = "versionAsOf";
  public static final String TIMESTAMP_AS_OF = "timestampAsOf";
  private static final String SNAPSHOT_ID = "snapshot-id";
  private static final String AS_OF_TIMESTAMP = "as-of-timestamp";
  private static final String BRANCH = "branch";
  private static final String TAG = "tag";
  private static final List<String> OURS = List.of(SNAPSHOT_ID, AS_OF_TIMESTAMP, BRANCH, TAG);
  private static final List<String> CHOOSING_ROWS =
      Stream.concat(
              OURS.stream(),
              Stream.of(
                  VERSION_AS_OF,
                  TIMESTAMP_AS_OF,
                  "start-snapshot-id",
                  "end-snapshot-id",
                  "start-timestamp",
                  "end-timestamp",
                  "stream-from-timestamp"))
          .toList();

  private final Settings settings;
  private final List<String> given;

  /** Refuses a near miss of such an option, and two that both choose. */
  public VersionOptions(Map<String, String> options) {
    options.keySet().forEach(VersionOptions::refuseNearMiss);
    this.settings = new Settings(options);
    this.given = OURS.stream().filter(key -> settings.option(key).isPresent()).toList();
    if (given.size() > 1) {
      throw VersionErrors.severalVersions(given);
    }
  }

  /** Whether any of the options that Spark itself does not know is among these. */
  public static boolean areIn(CaseInsensitiveStringMap options) {
    return OURS.stream().anyMatch(options::containsKey);
  }

  /** What to ask Spark for as {@code VERSION AS OF}, so that it takes that version's schema. */
  public Optional<String> sparkVersion() {
    return settings
        .option(VERSION_AS_OF)
        .or(() -> number(SNAPSHOT_ID).map(String::valueOf))
        .or(() -> settings.option(TAG));
  }

  /** The same for {@code TIMESTAMP AS OF}. */
  public Optional<String> sparkTimestamp() {
    return settings
        .option(TIMESTAMP_AS_OF)
        .or(() -> number(AS_OF_TIMESTAMP).map(millis -> Instant.ofEpochMilli(millis).toString()));
  }

  /**
   * The table at the version that the options choose, for a scan whose columns Spark has taken from
   * {@code table}.
   *
   * @param alreadyChosen whether the statement gave the table's version in another way
   */
  public OpenTable toRead(OpenTable table, boolean alreadyChosen) {
    OpenTable chosen = chosen(table, alreadyChosen);
    if (!chosen.schema().asStruct().equals(table.schema().asStruct())) {
      throw VersionErrors.otherSchema(table, given.get(0));
    }
    return chosen;
  }

  /** The table at the branch that a write goes to. */
  public OpenTable toWrite(OpenTable table, boolean alreadyChosen) {
    OpenTable chosen = chosen(table, alreadyChosen);
    if (!(chosen.version() instanceof Version.Branch branch)) {
      throw VersionErrors.notWritable(table);
    }
    Optional<String> auditBranch = Versions.auditBranch(table);
    if ((alreadyChosen || !given.isEmpty())
        && auditBranch.filter(name -> !name.equals(branch.name())).isPresent()) {
      throw VersionErrors.branchAndAuditBranch(branch.name(), auditBranch.get());
    }
    return chosen;
  }

  /** The table at the version that the options choose, whatever its schema was then. */
  public OpenTable chosen(OpenTable table, boolean alreadyChosen) {
    Version version =
        number(SNAPSHOT_ID)
            .map(id -> Versions.ofSnapshot(table, id))
            .or(() -> number(AS_OF_TIMESTAMP).map(millis -> Versions.asOf(table, millis)))
            .or(() -> settings.option(BRANCH).map(name -> Versions.ofBranch(table, name)))
            .or(() -> settings.option(TAG).map(name -> Versions.ofTag(table, name)))
            .orElse(table.version());
    if (alreadyChosen && !version.equals(table.version())) {
      throw VersionErrors.versionAlreadyChosen(table, given.get(0));
    }
    return table.at(version);
  }

  private Optional<Long> number(String key) {
    return settings.option(key).map(text -> ValueType.LONG.parse(key, text));
  }

  private static void refuseNearMiss(String key) {
    if (CHOOSING_ROWS.stream().noneMatch(key::equalsIgnoreCase)) {
      Optional<String> meant = Spelling.nearMiss(key, CHOOSING_ROWS);
      if (meant.isPresent()) {
        throw VersionErrors.mistypedOption(key, meant.get());
      }
    }
  }
}
