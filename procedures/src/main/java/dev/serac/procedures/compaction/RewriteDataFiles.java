package dev.serac.procedures.compaction;

import dev.serac.commit.refs.Refs;
import dev.serac.format.SnapshotRef;
import dev.serac.format.SortOrder;
import dev.serac.format.properties.ValueType;
import dev.serac.procedures.Call;
import dev.serac.procedures.Options;
import dev.serac.procedures.Parameter;
import dev.serac.procedures.Procedure;
import dev.serac.procedures.ResultRow;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Version;
import java.util.List;
import java.util.Optional;

public final class RewriteDataFiles implements Procedure {
  private static final Parameter<String> STRATEGY = Parameter.text("strategy");
  private static final Parameter<String> SORT_ORDER = Parameter.text("sort_order");
  private static final Parameter<String> BRANCH = Parameter.text("branch");
  private static final Signature SIGNATURE =
      new Signature(
          "rewrite_data_files",
          "Rewrites small, large or much deleted data files, and can sort their rows.",
          List.of(
              Parameter.TABLE,
              STRATEGY,
              SORT_ORDER,
              Parameter.OPTIONS,
              Parameter.WHERE,
              BRANCH,
              Parameter.DRY_RUN),
          """
          rewritten_data_files_count INT NOT NULL, added_data_files_count INT NOT NULL,
          rewritten_bytes_count BIGINT NOT NULL, failed_data_files_count INT NOT NULL,
          removed_delete_files_count INT NOT NULL\
          """);

  @Override
  public Signature signature() {
    return SIGNATURE;
  }

  @Override
  public List<ResultRow> run(Call call) {
    OpenTable table = atBranch(call, call.openTable());
    RowOrder order = order(call, table);
    CompactionOptions options =
        new CompactionOptions(Options.of(call, order.options()), table.metadata());
    Compaction.Totals totals =
        new Compaction(call, options, order).run(table, call.fileFilter(table));
    return List.of(
        ResultRow.of(
            totals.rewrittenFiles(),
            totals.addedFiles(),
            totals.rewrittenBytes(),
            totals.failedFiles(),
            totals.removedDeleteFiles()));
  }

  private static OpenTable atBranch(Call call, OpenTable table) {
    String branch = call.find(BRANCH).orElse(SnapshotRef.MAIN);
    if (!branch.equals(SnapshotRef.MAIN)) {
      Refs.requireBranch(table.metadata(), branch);
    }
    return table.at(new Version.Branch(branch));
  }

  private static RowOrder order(Call call, OpenTable table) {
    Optional<String> keys = call.find(SORT_ORDER);
    boolean sorts =
        call.find(STRATEGY)
            .map(
                text ->
                    ValueType.oneOf("binpack", "sort").parse(STRATEGY.name(), text).equals("sort"))
            .orElse(keys.isPresent());
    if (!sorts) {
      if (keys.isPresent()) {
        throw call.invalid("the strategy binpack takes no sort_order. Use strategy => 'sort'.");
      }
      return RowOrder.AS_STORED;
    }
    if (keys.isPresent()) {
      return RowOrder.parse(keys.get(), table.metadata());
    }
    SortOrder declared = table.metadata().sortOrder();
    if (declared.isUnsorted()) {
      throw call.invalid(
          "cannot sort data without a valid sort order, and %s is unsorted. Give a sort_order, or set one with ALTER TABLE ... WRITE ORDERED BY."
              .formatted(table));
    }
    return new RowOrder.ByKeys(declared, true);
  }
}
