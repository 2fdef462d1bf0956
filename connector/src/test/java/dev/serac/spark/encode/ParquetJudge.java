package dev.serac.spark.encode;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.format.Bytes;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.storage.Locations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.catalyst.InternalRow;

/** Reads a file with parquet-mr, and holds all that it says about itself against its rows. */
public final class ParquetJudge {
  private static final Configuration CONFIGURATION = new Configuration(false);

  private ParquetJudge() {}

  /** The file must have been written with full metrics. */
  public static void assertHolds(WrittenFile file, Schema schema, List<InternalRow> rows) {
    List<List<Object>> expected =
        rows.stream().map(row -> StoredValues.ofRow(schema.columns(), row)).toList();
    try (ParquetFileReader reader = open(file.location())) {
      assertEquals(Files.size(Locations.localPath(file.location())), file.fileSizeBytes());
      assertEquals(rows.size(), file.recordCount());
      assertEquals(
          reader.getRowGroups().stream().map(BlockMetaData::getStartingPos).toList(),
          file.splitOffsets());
      List<List<Object>> actual =
          records(reader).stream()
              .map(record -> StoredValues.ofRecord(schema.columns(), record))
              .toList();
      assertEquals(expected.size(), actual.size());
      for (int i = 0; i < expected.size(); i++) {
        assertEquals(expected.get(i), actual.get(i), "row " + i);
      }
      for (int group = 0; group < reader.getRowGroups().size(); group++) {
        ChunkJudge.assertTruthful(reader, group);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    assertMetrics(file, schema.columns(), expected);
  }

  public static ParquetFileReader open(String location) throws IOException {
    ParquetReadOptions options =
        HadoopReadOptions.builder(CONFIGURATION).usePageChecksumVerification(true).build();
    return ParquetFileReader.open(new LocalInputFile(Locations.localPath(location)), options);
  }

  public static List<Group> records(ParquetFileReader reader) throws IOException {
    MessageType stored = reader.getFileMetaData().getSchema();
    List<Group> records = new ArrayList<>();
    for (PageReadStore pages; (pages = reader.readNextRowGroup()) != null; ) {
      RecordReader<Group> groups =
          new ColumnIOFactory()
              .getColumnIO(stored)
              .getRecordReader(pages, new GroupRecordConverter(stored));
      for (long i = 0; i < pages.getRowCount(); i++) {
        records.add(groups.read());
      }
    }
    return records;
  }

  private static void assertMetrics(WrittenFile file, List<Field> fields, List<?> structs) {
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      List<Object> values = new ArrayList<>();
      for (Object struct : structs) {
        values.add(struct == null ? null : ((List<?>) struct).get(i));
      }
      if (field.type() instanceof Type.Struct struct) {
        assertMetrics(file, struct.fields(), values);
      } else if (Values.hasOrder(field.type())) {
        ColumnMetrics actual = file.metrics().column(field.id());
        assertEquals(metrics(field.type(), values, actual.sizeBytes()), actual, field.toString());
      }
    }
  }

  private static ColumnMetrics metrics(Type type, List<Object> values, Long size) {
    List<Object> present = values.stream().filter(Objects::nonNull).toList();
    // Unlike Spark's order, that of bounds tells the two zeros apart.
    Comparator<Object> order =
        type.isFloatingPoint()
            ? Comparator.comparingDouble(value -> ((Number) value).doubleValue())
            : Values.order(type);
    List<Bytes> sorted =
        present.stream()
            .filter(
                value -> !type.isFloatingPoint() || !Double.isNaN(((Number) value).doubleValue()))
            .sorted(order)
            .map(value -> Values.toBytes(type, value))
            .toList();
    return new ColumnMetrics(
        size,
        (long) values.size(),
        (long) values.size() - present.size(),
        type.isFloatingPoint() ? Long.valueOf(present.size() - sorted.size()) : null,
        sorted.isEmpty() ? null : sorted.get(0),
        sorted.isEmpty() ? null : sorted.get(sorted.size() - 1));
  }
}
