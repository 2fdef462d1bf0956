package dev.serac.procedures.history;

import dev.serac.commit.refs.CherryPick;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.session.OpenTable;
import java.util.List;

public final class PublishChanges implements Procedure {
  private static final Parameter<String> WAP_ID = Parameter.text("wap_id").required();
  private static final Signature SIGNATURE =
      new Signature(
          "publish_changes",
          "Applies the write that was staged under a spark.wap.id to main.",
          List.of(Parameter.TABLE, WAP_ID),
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
    OpenTable table = call.openTable();
    return MainMoves.pick(call, table, CherryPick.ofWapId(table.metadata(), call.get(WAP_ID)));
  }
}
