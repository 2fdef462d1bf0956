package dev.serac.spark.write;

import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.expression.Expression;
import dev.serac.expression.Matcher;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Values;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import dev.serac.spark.encode.WrittenFile;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.rewrite.EditedFile;
import dev.serac.spark.rewrite.FileEditor;
import dev.serac.spark.rewrite.SpliceCost;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Serialized;
import dev.serac.spark.write.files.ColumnValue;
import dev.serac.spark.write.files.Replacements;
import dev.serac.spark.write.files.WriteJob;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.jspecify.annotations.Nullable;

/** Copies the files that an overwrite's filter cuts through, without the rows that it replaces. */
final class CutFiles implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The copy is null if every row of the file matched. */
  private record Outcome(boolean matched, @Nullable DataFile copy, SpliceCost cost)
      implements Serializable {}

  private final Expression filter;
  private final Schema probed;
  private final TaskReaders probes;
  private final Replacements replacements;
  private final WriteJob job;

  private CutFiles(OpenTable table, WriteOptions options, Expression filter) {
    Schema schema = table.schema();
    List<Field> columns =
        filter.fieldIds().stream().map(id -> schema.path(id).get(0)).distinct().toList();
    this.filter = filter;
    this.probed = Schema.of(columns).plus(List.of(ReservedFields.POSITION));
    this.probes = TaskReaders.of(table, probed);
    this.replacements = new Replacements(table, options, Set.of());
    this.job = new WriteJob(table);
  }

  /** Runs a Spark job if there are such files, and adds their copies to the change. */
  static void keepOtherRows(
      OpenTable table, WriteOptions options, Expression filter, SnapshotChange.Builder change) {
    List<FileTask> cut =
        TableScan.of(table.table())
            .at(table.snapshot().orElse(null))
            .filter(filter)
            .plan()
            .tasks()
            .stream()
            .filter(task -> !task.allRowsMatch())
            .toList();
    if (cut.isEmpty()) {
      return;
    }
    List<Outcome> outcomes = new CutFiles(table, options, filter).copyAll(cut);
    change.summary(
        outcomes.stream().map(Outcome::cost).reduce(SpliceCost.NONE, SpliceCost::plus).summary());
    for (int i = 0; i < cut.size(); i++) {
      Outcome outcome = outcomes.get(i);
      if (outcome.matched()) {
        change.replace(List.of(cut.get(i)));
      } else {
        change.spare(List.of(cut.get(i).data()));
      }
      if (outcome.copy() != null) {
        change.add(List.of(outcome.copy()));
      }
    }
  }

  private List<Outcome> copyAll(List<FileTask> tasks) {
    JavaSparkContext spark =
        JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext());
    try {
      return spark
          .parallelize(tasks.stream().map(Serialized::new).toList(), tasks.size())
          .map(task -> new Serialized<>(copy(task.value())))
          .collect()
          .stream()
          .map(Serialized::value)
          .toList();
    } catch (Exception failure) {
      job.discard(List.of());
      throw failure;
    }
  }

  /** Of a struct, list, map or variant, a filter can only ask whether it is null. */
  private static @Nullable Object tested(ColumnValue column, InternalRow row) {
    return Values.hasOrder(column.type()) ? column.single(row) : column.internal(row);
  }

  private Outcome copy(FileTask task) throws IOException {
    Matcher matcher = new Matcher(filter);
    Map<Integer, ColumnValue> columns = new HashMap<>();
    filter.fieldIds().forEach(id -> columns.put(id, new ColumnValue(probed, id)));
    FileEditor editor = null;
    try (PartitionReader<InternalRow> rows = probes.rows(task)) {
      while (rows.next()) {
        InternalRow row = rows.get();
        if (matcher.matches(id -> tested(Objects.requireNonNull(columns.get(id)), row))) {
          editor = editor != null ? editor : replacements.edit(task, job.startTask());
          editor.delete(row.getLong(probed.columns().size() - 1));
        }
      }
      if (editor == null) {
        return new Outcome(false, null, SpliceCost.NONE);
      }
      EditedFile edited = editor.finish();
      WrittenFile copy = edited.replacement();
      return new Outcome(
          true,
          copy == null ? null : replacements.describe(task.file(), copy, false),
          edited.cost());
    } catch (IOException | RuntimeException failure) {
      if (editor != null) {
        editor.abort();
      }
      throw failure;
    }
  }
}
