package dev.serac.spark.read;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.split.FileSlice;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Whatever is skipped, in whatever layout, the rows are those that were written and that match. */
class SkippingPropertyTest {
  private static final int SEEDS = Integer.getInteger("serac.seeds", 40);
  private static final Schema WITH_POSITION =
      RandomRows.SCHEMA.plus(List.of(ReservedFields.POSITION));
  private static final CompressionCodecName[] CODECS = {
    CompressionCodecName.ZSTD,
    CompressionCodecName.SNAPPY,
    CompressionCodecName.GZIP,
    CompressionCodecName.LZ4_RAW,
    CompressionCodecName.UNCOMPRESSED
  };

  @TestFactory
  Stream<DynamicTest> skippingNeverChangesTheRows() {
    return IntStream.range(0, SEEDS)
        .mapToObj(
            seed -> DynamicTest.dynamicTest("seed " + seed, () -> check(new Random(seed * 7919L))));
  }

  private static void check(Random random) {
    RandomRows model =
        new RandomRows(random, 1 + random.nextInt(random.nextInt(12) == 0 ? 12_000 : 900));
    ReadFixture fixture = new ReadFixture();
    fixture.schemas = List.of(RandomRows.SCHEMA);
    DataFile file = write(fixture, model, random);
    for (int query = 0; query < 8; query++) {
      fixture.store.remote = random.nextBoolean();
      fixture.batchSize = new int[] {1, 17, 5000}[random.nextInt(3)];
      fixture.filter = query == 0 ? Expression.TRUE : model.filter(2);
      fixture.restriction = random.nextInt(3) == 0 ? model.filter(1) : Expression.TRUE;
      fixture.only = random.nextInt(6) == 0 ? somePositions(model, random) : null;
      PositionSet deleted = random.nextBoolean() ? somePositions(model, random) : new PositionSet();
      FileTask task =
          deleted.isEmpty()
              ? ReadFixture.task(file)
              : ReadFixture.task(file, deletes(fixture, file, deleted));

      List<List<Object>> read = fixture.read(WITH_POSITION, slices(task, random));

      List<List<Object>> expected = new ArrayList<>();
      for (List<Object> row : model.rows) {
        long position = (Long) row.get(0);
        if (RandomRows.matches(fixture.filter.and(fixture.restriction), row)
            && !deleted.contains(position)
            && (fixture.only == null || fixture.only.contains(position))) {
          expected.add(Stream.concat(row.stream(), Stream.of(position)).toList());
        }
      }
      // Spark evaluates the filter again, but nobody does so for the restriction.
      read.removeIf(row -> !RandomRows.matches(fixture.filter, row));
      String what = fixture.filter + " restricted to " + fixture.restriction;
      assertEquals(expected.size(), read.size(), what);
      IntStream.range(0, read.size())
          .forEach(i -> assertEquals(expected.get(i), read.get(i), what));
    }
  }

  private static DataFile write(ReadFixture fixture, RandomRows model, Random random) {
    List<Consumer<Group>> rows =
        model.rows.stream()
            .<Consumer<Group>>map(
                row -> group -> ParquetMrFiles.fill(group, RandomRows.SCHEMA.columns(), row))
            .toList();
    byte[] bytes = ParquetMrFiles.write(RandomRows.COLUMNS, writer -> layout(writer, random), rows);
    bytes = random.nextInt(4) == 0 ? ParquetMrFiles.withoutPageIndexes(bytes) : bytes;
    return fixture.put(DataFile.Content.DATA, bytes, rows.size()).build();
  }

  private static ExampleParquetWriter.Builder layout(
      ExampleParquetWriter.Builder writer, Random random) {
    return writer
        .withWriterVersion(
            random.nextInt(3) == 0 ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
        .withCompressionCodec(CODECS[random.nextInt(CODECS.length)])
        .withDictionaryEncoding(random.nextInt(3) > 0)
        .withDictionaryPageSize(random.nextBoolean() ? 300 : 1 << 20)
        .withByteStreamSplitEncoding(random.nextBoolean())
        .withMinRowCountForPageSizeCheck(7)
        .withPageRowCountLimit(20 + random.nextInt(200))
        .withPageSize(random.nextBoolean() ? 500 : 1 << 16)
        .withRowGroupSize(random.nextBoolean() ? 20_000L : 1L << 26)
        .withColumnIndexTruncateLength(1 + random.nextInt(20))
        .withStatisticsEnabled("n", random.nextInt(4) > 0)
        .withMaxBloomFilterBytes(2048)
        .withBloomFilterEnabled(random.nextBoolean());
  }

  private static PositionSet somePositions(RandomRows model, Random random) {
    PositionSet positions = new PositionSet();
    double share = random.nextBoolean() ? 0.02 : 0.7;
    IntStream.range(0, model.rows.size())
        .filter(row -> random.nextDouble() < share)
        .forEach(positions::add);
    return positions;
  }

  private static DataFile deletes(ReadFixture fixture, DataFile data, PositionSet positions) {
    List<Consumer<Group>> rows = new ArrayList<>();
    rows.add(row -> row.append("file_path", "another file").append("pos", 0L));
    positions.forEach(
        position ->
            rows.add(row -> row.append("file_path", data.location()).append("pos", position)));
    String columns =
        "required binary file_path (STRING) = 2147483546; required int64 pos = 2147483545;";
    byte[] bytes = ParquetMrFiles.write(columns, writer -> writer, rows);
    return fixture.put(DataFile.Content.POSITION_DELETES, bytes, rows.size()).build();
  }

  /** Cuts anywhere, also inside row groups and pages. */
  private static List<FileSlice> slices(FileTask task, Random random) {
    List<FileSlice> slices = new ArrayList<>();
    long start = 0;
    for (long cut :
        random.longs(random.nextInt(4), 0, task.file().fileSizeBytes()).sorted().toArray()) {
      slices.add(new FileSlice(task, start, cut));
      start = cut;
    }
    slices.add(new FileSlice(task, start, FileRead.END));
    return slices;
  }
}
