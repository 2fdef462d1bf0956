package dev.serac.procedures.history;

import dev.serac.commit.refs.RollbackToSnapshot;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import java.util.List;

public final class RollbackToSnapshotProcedure implements Procedure {
  private static final Signature SIGNATURE =
      new Signature(
          "rollback_to_snapshot",
          "Moves the table back to one of its ancestors.",
          List.of(Parameter.TABLE, MainMoves.SNAPSHOT_ID.required()),
          MainMoves.MOVE_RESULT);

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
    return MainMoves.move(
        call, call.openTable(), new RollbackToSnapshot(call.get(MainMoves.SNAPSHOT_ID)));
  }
}
