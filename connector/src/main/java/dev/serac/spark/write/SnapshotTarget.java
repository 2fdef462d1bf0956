package dev.serac.spark.write;

import dev.serac.catalog.Table;
import dev.serac.commit.JobVersion;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.properties.TableProperties;
import dev.serac.format.properties.ValueType;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Settings;
import dev.serac.spark.session.Version;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import scala.jdk.javaapi.CollectionConverters;

/** Where a statement's snapshot goes, and what its summary says about the statement. */
public final class SnapshotTarget {
  static final String TXN_APP_ID = "serac.txn.app-id";
  static final String TXN_VERSION = "serac.txn.version";
  private static final String SNAPSHOT_PROPERTY = "snapshot-property.";

  private final OpenTable table;
  private final String branch;
  private final Optional<String> wapId;
  private final Optional<JobVersion> jobVersion;
  private final Map<String, String> summary = new LinkedHashMap<>();

  /** The table is at a branch. The session's settings are read now, not at the commit. */
  public SnapshotTarget(OpenTable table, Map<String, String> options) {
    Settings settings = new Settings(options);
    this.table = table;
    branch = ((Version.Branch) table.version()).name();
    wapId = wapId(table);
    jobVersion = jobVersion(settings);
    summary.putAll(engineSummary());
    addPrefixed(
        "spark.sql.iceberg." + SNAPSHOT_PROPERTY,
        CollectionConverters.asJava(SQLConf.get().getAllConfs()));
    addPrefixed(SNAPSHOT_PROPERTY, options);
  }

  /** The entries of a summary that say who made the snapshot. */
  public static Map<String, String> engineSummary() {
    Map<String, String> summary = new LinkedHashMap<>();
    SparkContext spark = SparkSession.active().sparkContext();
    summary.put("spark.app.id", spark.applicationId());
    summary.put("app-id", spark.applicationId());
    summary.put("app-name", spark.appName());
    summary.put("engine-name", "spark");
    summary.put("engine-version", spark.version());
    return summary;
  }

  /** The table at the branch that is written. */
  public OpenTable table() {
    return table;
  }

  String branch() {
    return branch;
  }

  /** Whether an earlier run of the same job has already committed this version. */
  public boolean hasLanded() {
    return jobVersion.filter(version -> version.hasLandedIn(table.metadata())).isPresent();
  }

  public SnapshotChange.Builder newChange() {
    SnapshotChange.Builder change =
        SnapshotChange.builder()
            .branch(branch)
            .readAt(table.snapshot().orElse(null))
            .summary(summary);
    wapId.ifPresent(id -> change.stageOnly().summary("wap.id", id));
    jobVersion.ifPresent(change::transaction);
    return change;
  }

  public void commit(SnapshotChange.Builder change) {
    Table committed = table.committer().commit(table.table(), change.build());
    // A staged snapshot can be published by a fast-forward only while its branch stays put.
    if (wapId.isEmpty()) {
      AutoMaintenance.after(table.with(committed));
    }
  }

  private void addPrefixed(String prefix, Map<String, String> settings) {
    settings.forEach(
        (key, value) -> {
          if (key.regionMatches(true, 0, prefix, 0, prefix.length())) {
            summary.put(key.substring(prefix.length()), value);
          }
        });
  }

  private static Optional<String> wapId(OpenTable table) {
    if (!TableProperties.WAP_ENABLED.in(table.metadata().properties())) {
      return Optional.empty();
    }
    Optional<String> id = Settings.session("spark.wap.id");
    Optional<String> branch = Settings.session("spark.wap.branch");
    if (id.isPresent() && branch.isPresent()) {
      throw WriteErrors.wapIdAndBranch(id.get(), branch.get());
    }
    return id;
  }

  private static Optional<JobVersion> jobVersion(Settings settings) {
    Optional<String> appId =
        settings.option(TXN_APP_ID).or(() -> Settings.session("spark." + TXN_APP_ID));
    Optional<Long> version =
        settings
            .option(TXN_VERSION, ValueType.LONG)
            .or(() -> Settings.session("spark." + TXN_VERSION, ValueType.LONG));
    if (appId.isPresent() != version.isPresent()) {
      throw WriteErrors.halfAJobVersion(TXN_APP_ID, TXN_VERSION);
    }
    return appId.map(id -> new JobVersion(id, version.orElseThrow()));
  }
}
