package dev.serac.procedures.history;

import dev.serac.commit.MetadataChange;
import dev.serac.commit.refs.Refs;
import dev.serac.commit.refs.SetCurrentSnapshot;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import java.util.List;
import java.util.Optional;

public final class SetCurrentSnapshotProcedure implements Procedure {
  private static final Parameter<String> REF = Parameter.text("ref");
  private static final Signature SIGNATURE =
      new Signature(
          "set_current_snapshot",
          "Moves the table to any snapshot, branch or tag.",
          List.of(Parameter.TABLE, MainMoves.SNAPSHOT_ID, REF),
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
    Optional<Long> id = call.find(MainMoves.SNAPSHOT_ID);
    if (id.isPresent() == call.find(REF).isPresent()) {
      throw call.invalid("either snapshot_id or ref must be provided, not both.");
    }
    MetadataChange change =
        base ->
            new SetCurrentSnapshot(id.orElseGet(() -> Refs.head(base, call.get(REF)).snapshotId()))
                .updatesTo(base);
    return MainMoves.move(call, call.openTable(), change);
  }
}
