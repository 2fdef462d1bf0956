package dev.serac.procedures.upkeep;

import dev.serac.commit.expiry.ExpireSnapshots;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.commit.upkeep.FileRun;
import dev.serac.commit.upkeep.FileSurvey;
import dev.serac.commit.upkeep.Health;
import dev.serac.expression.Expression;
import dev.serac.format.SortOrder;
import dev.serac.procedures.Call;
import dev.serac.procedures.compaction.Compaction;
import dev.serac.procedures.compaction.CompactionOptions;
import dev.serac.procedures.compaction.DropDanglingDeletes;
import dev.serac.procedures.compaction.FileGroup;
import dev.serac.procedures.compaction.RowOrder;
import dev.serac.procedures.expiry.Expiry;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import dev.serac.spark.write.SnapshotTarget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/** The steps of upkeep on one branch. Each says what it did, or nothing if there was no need. */
final class Steps {
  private final Call call;
  private final String branch;
  private OpenTable table;

  Steps(Call call, OpenTable table) {
    this.call = call;
    this.table = table;
    this.branch = ((Version.Branch) table.version()).name();
  }

  Optional<String> rewriteFiles(Function<FileSurvey, List<FileRun>> choice, int maxPasses) {
    int rewritten = 0;
    int added = 0;
    long bytes = 0;
    for (int pass = 0; pass < maxPasses; pass++) {
      List<FileRun> runs =
          choice.apply(new FileSurvey(table.table(), table.snapshot().orElse(null)));
      if (runs.isEmpty()) {
        break;
      }
      for (List<FileRun> ofOneSpec :
          runs.stream().collect(Collectors.groupingBy(FileRun::specId)).values()) {
        Compaction.Totals totals = compact(ofOneSpec);
        rewritten += totals.rewrittenFiles();
        added += totals.addedFiles();
        bytes += totals.rewrittenBytes();
      }
      table = table.refreshed();
    }
    return rewritten == 0
        ? Optional.empty()
        : Optional.of(
            "%d data files (%s) into %d"
                .formatted(rewritten, FileUtils.byteCountToDisplaySize(bytes), added));
  }

  Optional<String> dropDanglingDeletes() {
    DropDanglingDeletes change = new DropDanglingDeletes(branch);
    int count = change.in(table.table()).size();
    if (count > 0 && !call.isDryRun()) {
      table = table.with(call.commit(table, change).after());
    }
    return count == 0 ? Optional.empty() : Optional.of(count + " delete files");
  }

  Optional<String> mergeManifests() {
    long count = health().crowdedManifestCount();
    if (count > 0 && !call.isDryRun()) {
      SnapshotChange change =
          SnapshotChange.builder()
              .branch(branch)
              .summary(SnapshotTarget.engineSummary())
              .mergeManifests()
              .build();
      table = table.with(call.commit(table, change).after());
    }
    return count == 0 ? Optional.empty() : Optional.of(count + " small manifests");
  }

  Optional<String> expireSnapshots(int minCount) {
    long count = health().expirableCount();
    if (count < minCount) {
      return Optional.empty();
    }
    Expiry.Deleted deleted =
        new Expiry(call, table, Optional.empty())
            .run(ExpireSnapshots.byPolicy(System.currentTimeMillis()));
    return Optional.of(
        "%d snapshots or references, with %d data files".formatted(count, deleted.dataFiles()));
  }

  /** Files keep their spec: moving rows into new partitions is the owner's decision. */
  private Compaction.Totals compact(List<FileRun> runs) {
    Map<String, String> options =
        Map.of("rewrite-all", "true", "output-spec-id", Integer.toString(runs.get(0).specId()));
    SortOrder declared = table.metadata().sortOrder();
    RowOrder order =
        declared.isUnsorted() ? RowOrder.AS_STORED : new RowOrder.ByKeys(declared, true);
    return new Compaction(call, new CompactionOptions(options, table.metadata()), order)
        .run(
            table,
            Expression.TRUE,
            runs.stream().map(run -> new FileGroup(run.partition(), run.files())).toList());
  }

  private Health health() {
    return new Health(table.table(), table.snapshot().orElse(null));
  }
}
