package dev.serac.procedures.verify;

import dev.serac.format.PartitionStatisticsFile;
import dev.serac.format.StatisticsFile;
import dev.serac.format.TableMetadata;
import dev.serac.format.json.TableMetadataJson;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.scan.ManifestStore;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

public final class VerifyTable implements Procedure {
  private static final Signature SIGNATURE =
      new Signature(
          "verify_table",
          "Checks every file that a table refers to, and returns a row for each problem.",
          List.of(Parameter.TABLE),
          "file_path STRING, file_kind STRING, snapshot_id BIGINT, problem STRING");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    OpenTable table = call.openTable();
    FileChecks checks = new FileChecks(table.storage());
    TreeWalk walk = new TreeWalk(new ManifestStore(table.table()), checks);
    List<Problem> problems =
        new ArrayList<>(
            call.step(
                "checking the files of " + table,
                () -> walk.problems(call, table.metadata().snapshots().values())));
    addMetadataProblems(table, checks, problems);
    if (!problems.isEmpty()) {
      // An expiry that ran meanwhile has deleted files, and the table no longer needs those.
      TableMetadata latest = table.refreshed().metadata();
      problems.removeIf(
          p ->
              p.snapshotId() != null
                  && table.metadata().snapshot(p.snapshotId()).isPresent()
                  && latest.snapshot(p.snapshotId()).isEmpty());
    }
    return problems.stream()
        .distinct()
        .sorted(Comparator.comparing(Problem::file))
        .map(p -> ResultRow.of(p.file(), p.kind(), p.snapshotId(), p.description()))
        .toList();
  }

  private static void addMetadataProblems(
      OpenTable table, FileChecks checks, List<Problem> problems) {
    String current = table.table().metadataLocation();
    if (current != null) {
      Problem.of(
              current,
              "metadata file",
              null,
              () -> {
                TableMetadataJson.read(current, table.storage().readAll(current));
                return Optional.empty();
              })
          .ifPresent(problems::add);
    }
    for (StatisticsFile file : table.metadata().statistics()) {
      Problem.of(
              file.location(), "statistics file", file.snapshotId(), () -> checks.statistics(file))
          .ifPresent(problems::add);
    }
    for (PartitionStatisticsFile file : table.metadata().partitionStatistics()) {
      Problem.of(
              file.location(),
              "partition statistics file",
              file.snapshotId(),
              () -> checks.length(file.location(), file.fileSizeBytes()))
          .ifPresent(problems::add);
    }
  }
}
