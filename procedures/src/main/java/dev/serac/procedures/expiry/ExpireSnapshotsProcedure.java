package dev.serac.procedures.expiry;

import dev.serac.commit.expiry.DropUnusedLayouts;
import dev.serac.commit.expiry.ExpireSnapshots;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.session.OpenTable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

public final class ExpireSnapshotsProcedure implements Procedure {
  private static final Parameter<Instant> OLDER_THAN = Parameter.timestamp("older_than");
  private static final Parameter<Integer> RETAIN_LAST = Parameter.integer("retain_last");
  private static final Parameter<Integer> MAX_CONCURRENT_DELETES =
      Parameter.integer("max_concurrent_deletes");

  /** Accepted, and not needed: long lists of files never reach the driver. */
  private static final Parameter<Boolean> STREAM_RESULTS = Parameter.flag("stream_results");

  private static final Parameter<List<Long>> SNAPSHOT_IDS =
      Parameter.bigint("snapshot_ids").array();
  private static final Parameter<Boolean> CLEAN_METADATA = Parameter.flag("clean_expired_metadata");
  private static final Signature SIGNATURE =
      new Signature(
          "expire_snapshots",
          "Removes old snapshots, and deletes the files that only they needed.",
          List.of(
              Parameter.TABLE,
              OLDER_THAN,
              RETAIN_LAST,
              MAX_CONCURRENT_DELETES,
              STREAM_RESULTS,
              SNAPSHOT_IDS,
              CLEAN_METADATA,
              Parameter.DRY_RUN),
          """
          deleted_data_files_count BIGINT, deleted_position_delete_files_count BIGINT,
          deleted_equality_delete_files_count BIGINT, deleted_manifest_files_count BIGINT,
          deleted_manifest_lists_count BIGINT, deleted_statistics_files_count BIGINT\
          """);

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    ExpireSnapshots policy =
        new ExpireSnapshots(
            System.currentTimeMillis(),
            call.find(OLDER_THAN).map(Instant::toEpochMilli).orElse(null),
            call.findPositive(RETAIN_LAST).orElse(null),
            Set.copyOf(call.find(SNAPSHOT_IDS).orElse(List.of())));
    Optional<Integer> deleters = call.findPositive(MAX_CONCURRENT_DELETES);
    OpenTable table = call.openTable();
    Expiry.Deleted deleted = new Expiry(call, table, deleters).run(policy);
    if (call.find(CLEAN_METADATA).orElse(false) && !call.isDryRun()) {
      call.commit(table, new DropUnusedLayouts());
    }
    return List.of(
        ResultRow.of(
            deleted.dataFiles(),
            deleted.positionDeleteFiles(),
            deleted.equalityDeleteFiles(),
            deleted.manifests(),
            deleted.manifestLists(),
            deleted.statisticsFiles()));
  }
}
