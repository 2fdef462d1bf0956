package dev.serac.spark.partitions;

import dev.serac.expression.Expression;
import dev.serac.expression.Expression.Term;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Partition;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.format.Transform;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.rowlevel.WholeFileDelete;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A table's partitions by its current spec. Files of an earlier spec show null for the fields that
 * it lacked, as in the metadata table {@code partitions}.
 */
final class Partitions {
  private final OpenTable table;
  private final Map<String, Term> termsByName = new LinkedHashMap<>();

  Partitions(OpenTable table) {
    this.table = table;
    Schema schema = table.schema();
    for (PartitionField field : table.metadata().spec().fields()) {
      Field source = schema.field(field.sourceId()).orElse(null);
      if (source != null && field.transform() != Transform.VOID) {
        String column = schema.fullName(source.id());
        termsByName.put(
            field.transform() == Transform.IDENTITY ? column : field.name(),
            new Term(source.id(), column, source.type(), field.transform()));
      }
    }
  }

  StructType schema() {
    StructType schema = new StructType();
    for (Map.Entry<String, Term> field : termsByName.entrySet()) {
      schema = schema.add(field.getKey(), SparkTypes.toSpark(field.getValue().type()));
    }
    return schema;
  }

  /** The partitions whose named fields have these values. */
  InternalRow[] list(List<String> names, InternalRow values) {
    Expression filter = filter(names, values);
    return tasks(filter).stream()
        .map(task -> partitionOf(task.file()))
        .distinct()
        .map(partition -> new Listed(toSpark(partition), filter))
        .toArray(InternalRow[]::new);
  }

  /** Removes the rows of these partitions in one commit, and returns whether there were any. */
  boolean drop(List<InternalRow> partitions) {
    List<String> allNames = List.copyOf(termsByName.keySet());
    Expression filter =
        Expression.or(
            partitions.stream()
                .map(row -> row instanceof Listed listed ? listed.askedFor : filter(allNames, row))
                .distinct()
                .toList());
    if (partitions.isEmpty()) {
      return false;
    }
    WholeFileDelete delete = new WholeFileDelete(table, filter);
    if (!delete.isPossible()) {
      throw PartitionErrors.writtenUnderOtherSpec(table, filter);
    }
    delete.commit();
    return true;
  }

  private List<FileTask> tasks(Expression filter) {
    return TableScan.of(table.table())
        .at(table.snapshot().orElse(null))
        .filter(filter)
        .plan()
        .tasks();
  }

  private Expression filter(List<String> names, InternalRow values) {
    List<Expression> equalities = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Term term = Objects.requireNonNull(termsByName.get(names.get(i)));
      Object value =
          SparkValues.fromSpark(term.type(), values.get(i, SparkTypes.toSpark(term.type())));
      equalities.add(
          value == null
              ? new Expression.IsNull(term, false)
              : new Expression.Comparison(term, Expression.Operator.EQUAL, value));
    }
    return Expression.and(equalities);
  }

  private Partition partitionOf(DataFile file) {
    return Partition.of(termsByName.values().stream().map(term -> valueOf(file, term)).toArray());
  }

  private @Nullable Object valueOf(DataFile file, Term term) {
    List<PartitionField> fields = table.metadata().spec(file.specId()).fields();
    for (int i = 0; i < fields.size(); i++) {
      PartitionField field = fields.get(i);
      if (field.sourceId() == term.fieldId() && field.transform().equals(term.transform())) {
        return file.partition().value(i);
      }
    }
    return null;
  }

  private Object[] toSpark(Partition partition) {
    List<Term> terms = List.copyOf(termsByName.values());
    Object[] values = new Object[terms.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = SparkValues.toSpark(terms.get(i).type(), partition.value(i));
    }
    return values;
  }

  /**
   * Given only some fields, Spark lists the partitions and hands them back to be truncated. Their
   * values alone would miss the rows of earlier specs, so each remembers what was asked for.
   */
  private static final class Listed extends GenericInternalRow {
    private static final long serialVersionUID = 1L;

    private final Expression askedFor;

    Listed(Object[] values, Expression askedFor) {
      super(values);
      this.askedFor = askedFor;
    }
  }
}
