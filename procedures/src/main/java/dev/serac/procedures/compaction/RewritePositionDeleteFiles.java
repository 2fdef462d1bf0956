package dev.serac.procedures.compaction;

import dev.serac.format.properties.TableProperties;
import dev.serac.procedures.Call;
import dev.serac.procedures.Options;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.session.OpenTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public final class RewritePositionDeleteFiles implements Procedure {
  private static final Signature SIGNATURE =
      new Signature(
          "rewrite_position_delete_files",
          "Merges position delete files, and leaves out the deletes of files that are gone.",
          List.of(Parameter.TABLE, Parameter.OPTIONS, Parameter.WHERE, Parameter.DRY_RUN),
          """
          rewritten_delete_files_count INT NOT NULL, added_delete_files_count INT NOT NULL,
          rewritten_bytes_count BIGINT NOT NULL, added_bytes_count BIGINT NOT NULL\
          """);

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    OpenTable table = call.openTable();
    Map<String, String> given = new HashMap<>(Options.of(call, CompactionOptions.OF_ANY_FILES));
    given.computeIfAbsent(
        CompactionOptions.TARGET_BYTES.key(),
        key ->
            TableProperties.DELETE_TARGET_FILE_SIZE.in(table.metadata().properties()).toString());
    DeleteCompaction.Totals totals =
        new DeleteCompaction(
                call, new CompactionOptions(given, table.metadata()), call.fileFilter(table))
            .run(table);
    return List.of(
        ResultRow.of(
            totals.rewrittenFiles(),
            totals.addedFiles(),
            totals.rewrittenBytes(),
            totals.addedBytes()));
  }
}
