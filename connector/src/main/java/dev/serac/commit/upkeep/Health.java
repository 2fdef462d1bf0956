package dev.serac.commit.upkeep;

import com.google.common.collect.Maps;
import dev.serac.catalog.Table;
import dev.serac.commit.expiry.ExpireSnapshots;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.properties.TableProperties;
import dev.serac.scan.ManifestStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The checks of one snapshot of a table. Each measures one thing, and says what would cure it. */
public record Health(Table table, @Nullable Snapshot snapshot) {
  private static final int MAX_SMALL_MANIFESTS = 10;

  /** {@code cure} is null if all is well. */
  public record Finding(String check, double value, @Nullable Cure cure, String explanation) {}

  /** A statement, yet to be put in the words of an engine. */
  public sealed interface Cure {
    record Call(String procedure) implements Cure {}

    record SetProperties(Map<String, String> properties) implements Cure {}

    record UnsetProperties(Set<String> keys) implements Cure {}
  }

  public List<Finding> findings() {
    FileSurvey files = new FileSurvey(table, snapshot);
    TableMetadata metadata = table.metadata();
    Cure maintain = new Cure.Call("maintain");
    Cure merge = metadata.sortOrder().isUnsorted() ? new Cure.Call("rewrite_data_files") : maintain;
    long expirable = expirableCount();
    long crowded = crowdedManifestCount();
    return List.of(
        new Finding(
            "small_files",
            files.misplacedFiles(),
            files.misplacedFiles() > 0 ? merge : null,
            files.misplacedFiles()
                + (metadata.sortOrder().isUnsorted()
                    ? " files are small"
                    : " files are small or overlap")),
        new Finding(
            "deleted_rows",
            files.deletedShare(),
            files.hasMuchDeletedFile() ? maintain : null,
            String.format(
                Locale.ROOT, "%.1f%% of the stored rows are deleted", 100 * files.deletedShare())),
        writeAmplification(),
        new Finding(
            "snapshots",
            metadata.snapshots().size(),
            expirable > 0 ? new Cure.Call("expire_snapshots") : null,
            expirable + " snapshots or references are past their retention"),
        new Finding(
            "manifests",
            manifests().size(),
            crowded > 0 ? maintain : null,
            crowded + " manifests are small"),
        properties());
  }

  /** The snapshots and references that the table's retention lets go, if it lets any go. */
  public long expirableCount() {
    TableMetadata metadata = table.metadata();
    Set<String> bad = TableProperties.badValues(metadata.properties()).keySet();
    if (bad.stream().anyMatch(key -> key.startsWith("history.expire.") || key.startsWith("gc."))
        || !TableProperties.GC_ENABLED.in(metadata.properties())) {
      return 0;
    }
    return ExpireSnapshots.byPolicy(System.currentTimeMillis()).updatesTo(metadata).stream()
        .mapToLong(
            update ->
                update instanceof Update.RemoveSnapshots remove ? remove.snapshotIds().size() : 1)
        .sum();
  }

  /** The small manifests of each spec and content that has too many of them. */
  public long crowdedManifestCount() {
    long smallBytes = TableProperties.MANIFEST_TARGET_SIZE.in(table.metadata().properties()) / 4;
    return manifests().stream()
        .filter(manifest -> manifest.lengthBytes() <= smallBytes)
        .collect(
            Collectors.groupingBy(m -> List.of(m.content(), m.specId()), Collectors.counting()))
        .values()
        .stream()
        .filter(count -> count > MAX_SMALL_MANIFESTS)
        .reduce(0L, Long::sum);
  }

  /** Without the bad values, which are a finding of their own and must not stop the others. */
  static Map<String, String> usableProperties(TableMetadata table) {
    Set<String> bad = TableProperties.badValues(table.properties()).keySet();
    return Maps.filterKeys(table.properties(), key -> !bad.contains(key));
  }

  private List<ManifestFile> manifests() {
    return snapshot == null
        ? List.of()
        : new ManifestStore(table)
            .manifests(snapshot).stream().filter(ManifestFile::mayHaveLiveFiles).toList();
  }

  private Finding writeAmplification() {
    TableMetadata metadata = table.metadata();
    WriteAmplification cost =
        WriteAmplification.of(
            snapshot == null ? List.of() : metadata.ancestry(snapshot.snapshotId()),
            usableProperties(metadata));
    Map<String, String> masking = new LinkedHashMap<>();
    if (metadata.formatVersion() == 1) {
      masking.put("format-version", "2");
    }
    // The modes stop other engines from rewriting files too; ours then bounds the deleted rows.
    List.of(TableProperties.MERGE_MODE, TableProperties.UPDATE_MODE, TableProperties.DELETE_MODE)
        .forEach(mode -> masking.put(mode.key(), "merge-on-read"));
    masking.put(TableProperties.ADAPTIVE_ROW_LEVEL.key(), "true");
    return new Finding(
        "write_amplification",
        cost.ratio(),
        cost.isExcessive() ? new Cure.SetProperties(masking) : null,
        "%d statements wrote %d rows to change %d"
            .formatted(cost.statements(), cost.rowsWritten(), cost.rowsChanged()));
  }

  /** A mistyped key takes two statements: first its value is put right, and then it is removed. */
  private Finding properties() {
    Map<String, String> properties = table.metadata().properties();
    Map<String, String> slips = TableProperties.nearMisses(properties);
    Set<String> wrong = new TreeSet<>(TableProperties.badValues(properties).keySet());
    wrong.addAll(slips.keySet());
    Map<String, String> meant = new LinkedHashMap<>();
    slips.forEach(
        (typed, known) -> {
          String value = properties.getOrDefault(typed, "");
          if (!properties.containsKey(known)
              && TableProperties.badValues(Map.of(known, value)).isEmpty()) {
            meant.put(known, value);
          }
        });
    Cure cure = meant.isEmpty() ? new Cure.UnsetProperties(wrong) : new Cure.SetProperties(meant);
    String explanation =
        slips.isEmpty()
            ? wrong.size() + " properties have a bad value"
            : "mistyped, and so ignored: " + String.join(", ", new TreeSet<>(slips.values()));
    return new Finding("properties", wrong.size(), wrong.isEmpty() ? null : cure, explanation);
  }
}
