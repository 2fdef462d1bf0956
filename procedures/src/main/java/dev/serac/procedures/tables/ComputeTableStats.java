package dev.serac.procedures.tables;

import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.statistics.DistinctCounts;
import dev.serac.spark.version.Versions;
import java.util.List;

public final class ComputeTableStats implements Procedure {
  private static final Parameter<Long> SNAPSHOT_ID = Parameter.bigint("snapshot_id");
  private static final Parameter<List<String>> COLUMNS = Parameter.text("columns").array();
  private static final Signature SIGNATURE =
      new Signature(
          "compute_table_stats",
          "Counts the distinct values of columns, for Spark's optimizer and for other engines.",
          List.of(Parameter.TABLE, SNAPSHOT_ID, COLUMNS),
          "statistics_file STRING");

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    OpenTable main = call.openTable();
    OpenTable table =
        call.find(SNAPSHOT_ID).map(id -> main.at(Versions.ofSnapshot(main, id))).orElse(main);
    DistinctCounts counts = new DistinctCounts(call.spark(), table);
    List<Integer> fieldIds = call.find(COLUMNS).map(counts::named).orElseGet(counts::allColumns);
    return call.step("sketching " + table, () -> counts.compute(fieldIds)).stream()
        .map(file -> ResultRow.of(file.location()))
        .toList();
  }
}
