package dev.serac.parquet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.FileFormat;
import dev.serac.format.NameMapping;
import dev.serac.format.Schema;
import dev.serac.format.SortOrder;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.properties.MetricsModes;
import dev.serac.storage.Storages;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FooterMetricsTest {
  private static final Type PRICE = new Type.Decimal(20, 2);
  private static final Schema SCHEMA =
      Schema.of(
          Field.optional(1, "n", Type.LONG),
          Field.optional(2, "price", PRICE),
          Field.optional(3, "name", Type.STRING),
          Field.optional(4, "x", Type.DOUBLE),
          Field.optional(5, "at", Type.TIMESTAMPTZ));

  @TempDir Path folder;

  @Test
  void aFileWithoutIdsIsDescribedInTheTablesTypes() throws IOException {
    DataFile file = describe(write());

    assertEquals(4, file.recordCount());
    assertEquals(2, file.splitOffsets().size());
    assertBounds(file, 1, -1L, 2L);
    assertBounds(file, 2, new BigDecimal("-3.00"), new BigDecimal("0.00"));
    assertBounds(file, 3, "a name that is c", "a name that is d");
    assertEquals(3, file.metrics().column(3).nullCount());
  }

  @Test
  void boundsAreLeftOutWhereTheFooterDoesNotProveThem() throws IOException {
    DataFile file = describe(write());

    assertNull(file.metrics().column(4).upperBound(), "one row group holds NaN");
    assertNull(file.metrics().column(4).nanCount());
    assertNull(file.metrics().column(5).lowerBound(), "milliseconds");
  }

  @Test
  void anotherKindOfFileIsRefused() throws IOException {
    Path path = Files.writeString(folder.resolve("notes.parquet"), "these are only some notes");

    SeracException error = assertThrows(SeracException.class, () -> describe(path));

    assertEquals(ErrorCode.FILE_DAMAGED, error.code());
  }

  private Path write() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { optional int32 n; optional int32 price (DECIMAL(5,2));"
                + " optional binary name (STRING); optional double x;"
                + " optional int64 at (TIMESTAMP(MILLIS,true)); }");
    Path path = folder.resolve("plain.parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(path))
            .withConf(new Configuration(false))
            .withType(schema)
            .withRowGroupRowCountLimit(2)
            .build()) {
      for (int i = 0; i < 4; i++) {
        Group row = new SimpleGroup(schema).append("n", i - 1).append("price", -100 * i);
        row.append("x", i == 3 ? Double.NaN : i).append("at", 1000L * i);
        writer.write(i == 0 ? row.append("name", "a name that is cut short") : row);
      }
    }
    return path;
  }

  private static DataFile describe(Path path) throws IOException {
    DataFile bare =
        DataFile.builder(DataFile.Content.DATA, path.toString(), FileFormat.PARQUET)
            .fileSizeBytes(Files.size(path))
            .build();
    MetricsModes modes = MetricsModes.of(SCHEMA, SortOrder.UNSORTED, Map.of());
    return FooterMetrics.describe(Storages.local(), bare, SCHEMA, modes, NameMapping.of(SCHEMA));
  }

  private static void assertBounds(DataFile file, int id, Object lower, Object upper) {
    Type type = SCHEMA.field(id).orElseThrow().type();
    ColumnMetrics metrics = file.metrics().column(id);
    assertEquals(Values.toBytes(type, lower), metrics.lowerBound());
    assertEquals(Values.toBytes(type, upper), metrics.upperBound());
  }
}
