package dev.serac.procedures.history;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.refs.CherryPick;
import dev.serac.format.Snapshot;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The two results that the procedures which move {@code main} share. */
final class MainMoves {
  static final Parameter<Long> SNAPSHOT_ID = Parameter.bigint("snapshot_id");
  static final String MOVE_RESULT =
      "previous_snapshot_id BIGINT, current_snapshot_id BIGINT NOT NULL";
  static final String PICK_RESULT =
      "source_snapshot_id BIGINT NOT NULL, current_snapshot_id BIGINT NOT NULL";

  private MainMoves() {}

  static List<ResultRow> move(Call call, OpenTable table, Change change) {
    Call.Committed committed = call.commit(table, change);
    return List.of(ResultRow.of(currentId(committed.before()), currentId(committed.after())));
  }

  static List<ResultRow> pick(Call call, OpenTable table, CherryPick pick) {
    return List.of(ResultRow.of(pick.snapshotId(), currentId(call.commit(table, pick).after())));
  }

  private static @Nullable Long currentId(Table table) {
    return table.metadata().currentSnapshot().map(Snapshot::snapshotId).orElse(null);
  }
}
