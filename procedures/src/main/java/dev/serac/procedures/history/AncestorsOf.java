package dev.serac.procedures.history;

import dev.serac.commit.refs.Refs;
import dev.serac.format.TableMetadata;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import java.util.List;

public final class AncestorsOf implements Procedure {
  private static final Signature SIGNATURE =
      new Signature(
          "ancestors_of",
          "Lists a snapshot and its ancestors, newest first.",
          List.of(Parameter.TABLE, MainMoves.SNAPSHOT_ID),
          "snapshot_id BIGINT, `timestamp` BIGINT");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public boolean fitsInTransaction() {
    return true;
  }

  @Override
  public List<ResultRow> run(Call call) {
    TableMetadata table = call.openTable().metadata();
    return call
        .find(MainMoves.SNAPSHOT_ID)
        .map(id -> Refs.snapshot(table, id))
        .or(table::currentSnapshot)
        .stream()
        .flatMap(start -> table.ancestry(start.snapshotId()).stream())
        .map(snapshot -> ResultRow.of(snapshot.snapshotId(), snapshot.timestampMillis()))
        .toList();
  }
}
