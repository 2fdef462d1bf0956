package dev.serac.procedures.history;

import dev.serac.catalog.Table;
import dev.serac.commit.refs.FastForward;
import dev.serac.format.Snapshot;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class FastForwardProcedure implements Procedure {
  private static final Parameter<String> BRANCH = Parameter.text("branch").required();
  private static final Parameter<String> TO = Parameter.text("to").required();
  private static final Signature SIGNATURE =
      new Signature(
          "fast_forward",
          "Moves a branch ahead to another that descends from it.",
          List.of(Parameter.TABLE, BRANCH, TO),
          "branch_updated STRING NOT NULL, previous_ref BIGINT, updated_ref BIGINT NOT NULL");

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
    String branch = call.get(BRANCH);
    Call.Committed committed = call.commit(call.openTable(), new FastForward(branch, call.get(TO)));
    return List.of(
        ResultRow.of(
            branch, headId(committed.before(), branch), headId(committed.after(), branch)));
  }

  private static @Nullable Long headId(Table table, String branch) {
    return table.metadata().head(branch).map(Snapshot::snapshotId).orElse(null);
  }
}
