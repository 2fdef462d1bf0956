package dev.serac.procedures.erase;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.serac.format.Snapshot;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import java.util.List;

public final class EraseRows implements Procedure {
  private static final Parameter<String> WHERE = Parameter.WHERE.required();
  private static final Signature SIGNATURE =
      new Signature(
          "erase_rows",
          "Removes the rows that match from every file of a table, on all branches and tags.",
          List.of(Parameter.TABLE, WHERE, Parameter.DRY_RUN),
          """
          erased_rows_count BIGINT NOT NULL, affected_files_count INT NOT NULL,
          dropped_snapshots_count INT NOT NULL, dropped_snapshot_ids STRING NOT NULL,
          moved_refs STRING NOT NULL, deleted_files_count BIGINT\
          """);

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    String condition = call.get(WHERE);
    if (condition.isBlank()) {
      throw EraseErrors.unusableCondition("is empty");
    }
    Erasure erasure = new Erasure(call, call.openTable(), condition);
    Long deletedFiles = call.isDryRun() ? null : erasure.run();
    Traces traces = erasure.report().traces();
    return List.of(
        ResultRow.of(
            traces.storedRows(),
            traces.files().size(),
            traces.snapshots().size(),
            Joiner.on(", ").join(Lists.transform(traces.snapshots(), Snapshot::snapshotId)),
            String.join(", ", erasure.report().movedRefs()),
            deletedFiles));
  }
}
