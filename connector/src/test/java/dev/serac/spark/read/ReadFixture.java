package dev.serac.spark.read;

import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.FileFormat;
import dev.serac.format.NameMapping;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.convert.SparkValues;
import dev.serac.spark.read.deletes.DeleteCache;
import dev.serac.spark.read.deletes.KeyColumns;
import dev.serac.spark.read.file.Projections;
import dev.serac.spark.read.file.ReadCounters.Counter;
import dev.serac.spark.read.file.TableFiles;
import dev.serac.spark.read.filter.RowFilter;
import dev.serac.spark.read.split.FileSlice;
import dev.serac.spark.read.task.BatchReader;
import dev.serac.spark.read.task.Narrowing;
import dev.serac.spark.read.task.RowReader;
import dev.serac.spark.read.task.TaskReading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.catalyst.util.STUtils;

/** Reads files as a task does, without a Spark session. Its fields are the test's to set. */
final class ReadFixture {
  final MemoryStore store = new MemoryStore();
  List<Schema> schemas = List.of();
  NameMapping mapping = NameMapping.EMPTY;
  PartitionSpec spec = PartitionSpec.UNPARTITIONED;
  DeleteCache cache = new DeleteCache(true, 10, 1 << 20, 1 << 24);
  Expression filter = Expression.TRUE;
  Expression restriction = Expression.TRUE;
  PositionSet only;
  int batchSize = 5000;

  private final String id = UUID.randomUUID().toString();
  private final Map<String, Long> counts = new HashMap<>();

  DataFile.Builder put(DataFile.Content content, byte[] bytes, int rows) {
    String location = "memory:/file-" + store.files.size() + ".parquet";
    store.files.put(location, bytes);
    return DataFile.builder(content, location, FileFormat.PARQUET)
        .fileSizeBytes(bytes.length)
        .recordCount(rows);
  }

  @SafeVarargs
  final DataFile.Builder file(DataFile.Content content, String columns, Consumer<Group>... rows) {
    return put(
        content, ParquetMrFiles.write(columns, writer -> writer, List.of(rows)), rows.length);
  }

  @SafeVarargs
  final DataFile data(String columns, Consumer<Group>... rows) {
    return file(DataFile.Content.DATA, columns, rows).build();
  }

  static FileTask task(DataFile data, DataFile... deletes) {
    return new FileTask(
        entry(data), Arrays.stream(deletes).map(ReadFixture::entry).toList(), false);
  }

  static Expression equal(Field column, Object value) {
    return new Expression.Comparison(
        Expression.Term.column(column.id(), column.name(), column.type()),
        Expression.Operator.EQUAL,
        value);
  }

  String text(Schema projection, DataFile data, DataFile... deletes) {
    return read(projection, List.of(FileSlice.whole(task(data, deletes)))).toString();
  }

  /** Structs and lists come as Lists, maps as Maps, and the rest as single values. */
  List<List<Object>> read(Schema projection, List<FileSlice> slices) {
    TableFiles table =
        new TableFiles(
            "lakehouse.db.t",
            id,
            store,
            Map.of(spec.specId(), spec),
            mapping,
            batchSize,
            batchSize);
    Schema current = schemas.isEmpty() ? projection : schemas.get(0);
    Schema filterColumns = Projections.select(current, filter.and(restriction).fieldIds());
    TaskReading reading =
        new TaskReading(
            table, projection, filterColumns, new KeyColumns(table.name(), schemas), cache);
    Narrowing narrowing =
        new Narrowing(
            RowFilter.compile(filter), RowFilter.compile(restriction), Long.MAX_VALUE, only);
    List<List<Object>> rows = new ArrayList<>();
    try (RowReader reader = new RowReader(new BatchReader(reading, slices, narrowing))) {
      while (reader.next()) {
        rows.add(struct(reader.get(), projection.columns()));
      }
      Arrays.stream(reader.currentMetricsValues()).forEach(m -> counts.put(m.name(), m.value()));
    }
    return rows;
  }

  /** Of the last read. */
  long count(Counter counter) {
    return counts.get(counter.key());
  }

  private static ManifestEntry entry(DataFile file) {
    return new ManifestEntry(ManifestEntry.Status.ADDED, 1, 7, 7, file, "manifest");
  }

  private static List<Object> struct(SpecializedGetters row, List<Field> fields) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      values.add(value(row, i, fields.get(i).type()));
    }
    return values;
  }

  private static Object value(SpecializedGetters row, int i, Type type) {
    if (row.isNullAt(i)) {
      return null;
    }
    return switch (type.kind()) {
      case STRUCT -> struct(row.getStruct(i, type.fields().size()), type.fields());
      case LIST -> list(row.getArray(i), type.fields().get(0).type());
      case MAP -> map(row.getMap(i), type.fields());
      case TIME -> SparkValues.fromSpark(type, row.getLong(i));
      case VARIANT -> row.getVariant(i).toString();
      case GEOMETRY ->
          STUtils.stSrid(row.getGeometry(i)) + ":" + STUtils.stAsBinary(row.getGeometry(i)).length;
      default -> SparkValues.fromSpark(type, row.get(i, SparkTypes.toSpark(type)));
    };
  }

  private static List<Object> list(ArrayData array, Type element) {
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < array.numElements(); i++) {
      values.add(value(array, i, element));
    }
    return values;
  }

  private static Map<Object, Object> map(MapData map, List<Field> parts) {
    Map<Object, Object> entries = new LinkedHashMap<>();
    for (int i = 0; i < map.numElements(); i++) {
      entries.put(
          value(map.keyArray(), i, parts.get(0).type()),
          value(map.valueArray(), i, parts.get(1).type()));
    }
    return entries;
  }
}
