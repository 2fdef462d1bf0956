package dev.serac.procedures.manifests;

import com.google.common.math.LongMath;
import dev.serac.commit.RetryBudget;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestFile.Content;
import dev.serac.format.manifest.ManifestLayout;
import dev.serac.format.properties.TableProperties;
import dev.serac.procedures.Call;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Replaces the current manifests of one spec. In a dry run it only counts. */
public record ManifestRewrite(Call call, int specId, List<String> sortBy) {
  public record Result(int rewritten, int added) {}

  /** Starts again if a writer has replaced one of the manifests meanwhile. */
  public Result run(OpenTable opened) {
    RetryBudget budget = RetryBudget.of(opened.metadata().properties());
    for (OpenTable table = opened; ; table = table.refreshed()) {
      try {
        return attempt(table);
      } catch (SeracException e) {
        if (e.code() != ErrorCode.COMMIT_CONFLICT || !budget.pause()) {
          throw e;
        }
      }
    }
  }

  private Result attempt(OpenTable table) {
    TableMetadata metadata = table.metadata();
    ManifestLayout layout = ManifestLayout.of(metadata, specId);
    FileOrder order = FileOrder.of(call, layout.partitionType(), sortBy);
    ManifestStore store = new ManifestStore(table.table());
    List<ManifestFile> current = metadata.currentSnapshot().map(store::manifests).orElse(List.of());
    List<ManifestFile> old = new ArrayList<>();
    List<ManifestFile> fresh = new ArrayList<>();
    int planned = 0;
    try {
      for (Content content : Content.values()) {
        List<ManifestFile> group =
            current.stream().filter(m -> m.specId() == specId && m.content() == content).toList();
        int count = countFor(group, TableProperties.MANIFEST_TARGET_SIZE.in(metadata.properties()));
        if (group.size() <= 1 && count <= 1) {
          continue;
        }
        old.addAll(group);
        planned += count;
        if (!call.isDryRun() && count > 0) {
          Clustering job = new Clustering(store, layout, content, order, metadata.metadataFolder());
          fresh.addAll(
              call.step("clustering the manifests of " + table, () -> job.run(call, group, count)));
        }
      }
    } catch (RuntimeException e) {
      table.storage().delete(fresh.stream().map(ManifestFile::location).toList());
      throw e;
    }
    if (call.isDryRun() || old.isEmpty()) {
      return new Result(old.size(), planned);
    }
    call.commit(table, SnapshotChange.builder().swapManifests(old, fresh).build());
    return new Result(old.size(), fresh.size());
  }

  private static int countFor(List<ManifestFile> manifests, long targetBytes) {
    long bytes = manifests.stream().mapToLong(ManifestFile::lengthBytes).sum();
    long files = manifests.stream().mapToLong(m -> m.knownCounts().liveFiles()).sum();
    return Math.toIntExact(
        Math.min(files, LongMath.divide(bytes, targetBytes, RoundingMode.CEILING)));
  }
}
