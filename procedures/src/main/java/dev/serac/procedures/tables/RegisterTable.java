package dev.serac.procedures.tables;

import com.google.common.primitives.Longs;
import dev.serac.catalog.Table;
import dev.serac.format.Snapshot;
import dev.serac.procedures.Call;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.convert.SparkNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;

public final class RegisterTable implements Procedure {
  /** The columns of {@link #describe}. */
  static final String RESULT =
      "current_snapshot_id BIGINT, total_records_count BIGINT, total_data_files_count BIGINT";

  private static final Parameter<String> METADATA_FILE = Parameter.text("metadata_file").required();
  private static final Signature SIGNATURE =
      new Signature(
          "register_table",
          "Gives a name to the table that a metadata file describes.",
          List.of(Parameter.TABLE, METADATA_FILE),
          RESULT);

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    String file = call.get(METADATA_FILE).strip();
    if (file.isEmpty()) {
      throw call.invalid(
          "the argument metadata_file is empty. Give the location of a metadata.json file.");
    }
    return describe(
        call.catalog()
            .catalog()
            .registerTable(SparkNames.tableName(call.identifier(Parameter.TABLE)), file));
  }

  static List<ResultRow> describe(Table table) {
    Optional<Snapshot> current = table.metadata().currentSnapshot();
    Map<String, String> summary = current.map(Snapshot::summary).orElse(Map.of());
    return List.of(
        ResultRow.of(
            current.map(Snapshot::snapshotId).orElse(null),
            Longs.tryParse(summary.getOrDefault("total-records", "")),
            Longs.tryParse(summary.getOrDefault("total-data-files", ""))));
  }
}
