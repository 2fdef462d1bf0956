package dev.serac.procedures.compaction;

import static dev.serac.procedures.compaction.CompactionOptions.SHUFFLE_PARTITIONS_PER_FILE;

import dev.serac.format.DataFile;
import dev.serac.format.Schema;
import dev.serac.format.SortField;
import dev.serac.format.SortOrder;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.scan.FileTask;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.read.TaskReaders;
import dev.serac.spark.rewrite.SpliceCost;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.WriteOptions;
import dev.serac.spark.write.files.NewFiles;
import dev.serac.spark.write.files.PartitionedWriter;
import dev.serac.spark.write.files.Replacements;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Rewrites a group through a shuffle: to sort its rows, or to bring them into other partitions. */
final class Sorter {
  private static final String CURVE_COLUMN = "__serac_curve_position";
  private static final long READ_TASK_BYTES = 64 << 20;

  private final OpenTable table;
  private final WriteOptions writeOptions;
  private final CompactionOptions options;
  private final RowOrder order;
  private final Schema schema;

  Sorter(OpenTable table, WriteOptions writeOptions, CompactionOptions options, RowOrder order) {
    this.table = table;
    this.writeOptions = writeOptions;
    this.options = options;
    this.order = order;
    this.schema = Replacements.withLineage(table);
  }

  Rewrite rewrite(FileGroup group) {
    int fileCount = options.sizes().fileCount((long) (group.bytes() * options.compressionFactor()));
    int perFile = options.get(SHUFFLE_PARTITIONS_PER_FILE);
    Column[] keys = keys(group);
    Dataset<Row> rows = read(group);
    if (keys.length > 0) {
      rows =
          rows.repartitionByRange(Math.multiplyExact(fileCount, perFile), keys)
              .sortWithinPartitions(keys);
    }
    RDD<InternalRow> sorted = rows.drop(CURVE_COLUMN).queryExecution().toRdd();
    if (perFile > 1) {
      sorted = sorted.coalesce(fileCount, false, Option.apply(new Neighbours()), null);
    }
    SortOrder declared =
        order instanceof RowOrder.ByKeys by && by.isDeclared() ? by.order() : SortOrder.UNSORTED;
    List<DataFile> outputs =
        FileJobs.mapPartitions(
                table,
                sorted.toJavaRDD(),
                writing(NewFiles.of(table, writeOptions, schema, declared)))
            .stream()
            .flatMap(List::stream)
            .toList();
    return new Rewrite(group.tasks(), outputs, false, SpliceCost.NONE);
  }

  private Dataset<Row> read(FileGroup group) {
    SparkSession spark = SparkSession.active();
    long tasks =
        Math.max(spark.sparkContext().defaultParallelism(), group.bytes() / READ_TASK_BYTES);
    List<ArrayList<FileTask>> runs =
        group.split((int) Math.min(tasks, group.tasks().size())).stream()
            .map(ArrayList::new)
            .toList();
    TaskReaders readers = TaskReaders.of(table, schema);
    JavaRDD<InternalRow> rows =
        FileJobs.oneEach(runs).flatMap(run -> new GroupRows(readers, run.value()));
    StructType rowType = SparkTypes.toSpark(schema);
    if (order instanceof RowOrder.AlongCurve curve) {
      rows = rows.mapPartitions(CurveKeys.of(schema, curve, options)::appendTo);
      rowType = rowType.add(CURVE_COLUMN, DataTypes.BinaryType, false);
    }
    return spark.internalCreateDataFrame(rows.rdd(), rowType, false);
  }

  private Column[] keys(FileGroup group) {
    List<SortField> fields = new ArrayList<>();
    if (group.partition() == null) {
      writeOptions
          .spec()
          .fields()
          .forEach(
              field -> fields.add(new SortField(field.sourceId(), field.transform(), true, true)));
    }
    if (order instanceof RowOrder.ByKeys by) {
      fields.addAll(by.order().fields());
    }
    List<Column> keys = new ArrayList<>();
    fields.stream()
        .filter(
            field ->
                field.transform() != Transform.VOID && schema.field(field.sourceId()).isPresent())
        .forEach(field -> keys.add(key(field)));
    if (order instanceof RowOrder.AlongCurve) {
      keys.add(functions.col(CURVE_COLUMN));
    }
    return keys.toArray(Column[]::new);
  }

  private Column key(SortField field) {
    Column value = functions.col(SparkNames.sql(schema, field.sourceId()));
    if (field.transform() != Transform.IDENTITY) {
      Type source = schema.field(field.sourceId()).orElseThrow().type();
      value = function(field.transform(), source).apply(value);
    }
    if (field.ascending()) {
      return field.nullsFirst() ? value.asc_nulls_first() : value.asc_nulls_last();
    }
    return field.nullsFirst() ? value.desc_nulls_first() : value.desc_nulls_last();
  }

  /** The format's own transform, as the catalog's functions cannot tell a uuid from a string. */
  private static UserDefinedFunction function(Transform transform, Type source) {
    Type result = transform.resultType(source);
    DataType sparkResult = SparkTypes.toSpark(result);
    UDF1<Object, Object> apply =
        external -> {
          Object value =
              SparkValues.fromSpark(source, CatalystTypeConverters.convertToCatalyst(external));
          return CatalystTypeConverters.convertToScala(
              SparkValues.toSpark(result, transform.apply(source, value)), sparkResult);
        };
    return functions.udf(apply, sparkResult);
  }

  private static FileJobs.Task<Iterator<InternalRow>> writing(NewFiles settings) {
    return (rows, files) -> {
      PartitionedWriter writer = settings.open(files);
      try {
        rows.forEachRemaining(writer::write);
        return writer.finish();
      } catch (RuntimeException failure) {
        writer.abort();
        throw failure;
      }
    };
  }

  /** Joins consecutive ranges, which Spark's own coalescer would mix for the sake of locality. */
  private static final class Neighbours implements PartitionCoalescer, Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public PartitionGroup[] coalesce(int maxPartitions, RDD<?> parent) {
      Partition[] ranges = parent.partitions();
      PartitionGroup[] groups = new PartitionGroup[Math.min(maxPartitions, ranges.length)];
      Arrays.setAll(groups, i -> new PartitionGroup(Option.empty()));
      for (int i = 0; i < ranges.length; i++) {
        groups[(int) ((long) i * groups.length / ranges.length)].partitions().addOne(ranges[i]);
      }
      return groups;
    }
  }
}
