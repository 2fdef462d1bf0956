package dev.serac.procedures.history;

import dev.serac.commit.refs.CherryPick;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import java.util.List;

public final class CherrypickSnapshot implements Procedure {
  private static final Signature SIGNATURE =
      new Signature(
          "cherrypick_snapshot",
          "Applies the change of a staged snapshot, or of one on a branch, to main.",
          List.of(Parameter.TABLE, MainMoves.SNAPSHOT_ID.required()),
          MainMoves.PICK_RESULT);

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
    return MainMoves.pick(call, call.openTable(), new CherryPick(call.get(MainMoves.SNAPSHOT_ID)));
  }
}
