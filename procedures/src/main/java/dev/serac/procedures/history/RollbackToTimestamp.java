package dev.serac.procedures.history;

import dev.serac.commit.refs.RollbackToTime;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import java.time.Instant;
import java.util.List;

public final class RollbackToTimestamp implements Procedure {
  private static final Parameter<Instant> TIMESTAMP = Parameter.timestamp("timestamp").required();
  private static final Signature SIGNATURE =
      new Signature(
          "rollback_to_timestamp",
          "Moves the table back to its last ancestor before a time.",
          List.of(Parameter.TABLE, TIMESTAMP),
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
        call, call.openTable(), new RollbackToTime(call.get(TIMESTAMP).toEpochMilli()));
  }
}
