package dev.serac.format.manifest;

import static dev.serac.format.DataFile.Content.DATA;
import static dev.serac.format.DataFile.Content.EQUALITY_DELETES;
import static dev.serac.scan.Fixtures.ID;
import static dev.serac.scan.Fixtures.REGION;
import static dev.serac.scan.Fixtures.bounds;
import static dev.serac.scan.Fixtures.file;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Bytes;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Fuzz;
import dev.serac.format.Metrics;
import dev.serac.format.Operation;
import dev.serac.format.Partition;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.format.SizeLimit;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.manifest.ManifestEntry.Status;
import dev.serac.format.manifest.ManifestFile.Content;
import dev.serac.format.manifest.ManifestWriter.Written;
import dev.serac.scan.Fixtures;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  private static final Snapshot SNAPSHOT =
      Fixtures.snapshot(7, Operation.APPEND, "list.avro", Map.of());

  @Test
  void everyVersionIsReadByAvroAndByUs() throws IOException {
    for (int version = 1; version <= 3; version++) {
      TableMetadata table = byRegion(version);
      Written written = manifestOf(table, 3);
      List<ManifestFile> listed =
          ManifestLists.assign(List.of(written.manifest()), version == 1 ? 0 : 7, null).manifests();
      byte[] list = ManifestLists.write(version, SNAPSHOT, listed);

      GenericRecord judged =
          (GenericRecord) AvroJudge.records(written.bytes()).get(2).get("data_file");
      assertEquals("data-2", judged.get("file_path").toString());
      assertEquals("{\"region\": \"r2\"}", judged.get("partition").toString());
      assertEquals(30L, AvroJudge.records(list).get(0).get("added_rows_count"));
      assertEquals(listed, ManifestLists.read(SNAPSHOT, list));
      long sequence = listed.get(0).sequenceNumber();
      assertEquals(
          new ManifestEntry(Status.ADDED, 7, sequence, sequence, data(2), "m.avro"),
          entries(table, listed.get(0), written.bytes()).get(2));
    }
  }

  @Test
  void onlyLiveFilesWithoutARowIdInheritOne() {
    TableMetadata table = byRegion(3);
    ManifestWriter writer = new ManifestWriter(table, 0, Content.DATA, 7);
    writer.existing(old(data(0).toBuilder().firstRowId(40L).build()));
    writer.added(data(1), 2);
    writer.deleted(old(data(2)));
    writer.existing(old(data(3)));
    Written written = writer.finish("m.avro");

    ManifestLists.Assigned assigned = ManifestLists.assign(List.of(written.manifest()), 9, 100L);
    List<ManifestEntry> entries = entries(table, assigned.manifests().get(0), written.bytes());

    assertEquals(30, assigned.addedRows());
    assertEquals(2, assigned.manifests().get(0).minSequenceNumber());
    assertEquals(
        Arrays.asList(40L, 100L, null, 110L),
        entries.stream().map(e -> e.file().firstRowId()).toList());
    assertEquals(
        List.of(3L, 2L, 3L, 3L), entries.stream().map(ManifestEntry::dataSequenceNumber).toList());
    assertEquals(
        List.of(4L, 9L, 4L, 4L), entries.stream().map(ManifestEntry::fileSequenceNumber).toList());
    assertEquals(List.of(5L, 7L, 7L, 5L), entries.stream().map(ManifestEntry::snapshotId).toList());
  }

  @Test
  void partitionsOfEveryTypeAndNameSurvive() throws IOException {
    List<Type> types =
        List.of(
            Type.BOOLEAN,
            Type.DATE,
            Type.TIMESTAMPTZ,
            Type.FLOAT,
            new Type.Decimal(20, 2),
            Type.UUID,
            new Type.Fixed(2),
            Type.BINARY);
    List<String> names = List.of("a b", "a_x20b", "2nd", "🎫", "a.b", "é", "", "null");
    Bytes bytes = Bytes.wrap(new byte[] {-1, 0});
    Object[] values = {
      true, -3, 5L, Float.NaN, new BigDecimal("-1.50"), new UUID(-1, 2), bytes, bytes
    };
    TableMetadata table = identityOn(types, names);

    Written written = oneFile(table, values);

    assertEquals(1, AvroJudge.records(written.bytes()).size());
    assertEquals(Partition.of(values), entries(table, written).get(0).file().partition());
    assertEquals(
        new ManifestFile.FieldSummary(false, true, null, null),
        written.manifest().partitions().get(3));
  }

  @Test
  void oldPartitionsAreReadAsTheirWidenedTypes() {
    List<String> names = List.of("a", "b", "c", "d");
    Written written =
        oneFile(
            identityOn(List.of(Type.INT, Type.FLOAT, new Type.Decimal(3, 1), Type.DATE), names),
            -3,
            0.5f,
            new BigDecimal("-1.5"),
            1);
    TableMetadata widened =
        identityOn(List.of(Type.LONG, Type.DOUBLE, new Type.Decimal(30, 1), Type.TIMESTAMP), names);

    assertEquals(
        Partition.of(-3L, 0.5, new BigDecimal("-1.5"), 86_400_000_000L),
        entries(widened, written).get(0).file().partition());
  }

  @Test
  void partitionOfAForgottenColumnIsKeptThroughARewrite() {
    TableMetadata forgetful = Fixtures.table(2, Schema.of(ID), byRegion(2).spec().fields().get(0));
    ManifestWriter writer = new ManifestWriter(forgetful, 0, Content.DATA, 8);
    writer.added(entries(forgetful, manifestOf(byRegion(2), 1)).get(0).file());

    assertEquals(
        Partition.of("r0"), entries(forgetful, writer.finish("m.avro")).get(0).file().partition());
  }

  @Test
  void summaryHasNegativeZeroBelowZero() {
    ManifestWriter writer =
        new ManifestWriter(identityOn(List.of(Type.DOUBLE), List.of("x")), 0, Content.DATA, 1);
    writer.added(file(DATA, "a", 0.0).build());
    writer.added(file(DATA, "b", -0.0).build());

    ManifestFile.FieldSummary summary = writer.finish("m.avro").manifest().partitions().get(0);

    assertEquals(Values.toBytes(Type.DOUBLE, -0.0), summary.lowerBound());
    assertEquals(Values.toBytes(Type.DOUBLE, 0.0), summary.upperBound());
  }

  @Test
  void otherWritersCodecsNamesAndIntegerTypesAreRead() throws IOException {
    TableMetadata table = byRegion(2);
    ManifestWriter writer = new ManifestWriter(table, 0, Content.DELETES, 7);
    DataFile deletes = file(EQUALITY_DELETES, "eq", "r").equalityIds(List.of(1, 2)).build();
    writer.added(deletes);
    Written written = writer.finish("m.avro");
    UnaryOperator<String> quirks =
        json ->
            json.replace("\"region\"", "\"2 regions\"")
                .replace("\"field-id\":1000", "\"field-id\":17")
                .replace("record_count", "rows")
                .replace("\"items\":\"int\"", "\"items\":\"long\"");

    for (String codec : List.of("null", "deflate", "snappy", "zstandard", "bzip2", "xz")) {
      byte[] foreign = AvroJudge.rewritten(written.bytes(), CodecFactory.fromString(codec), quirks);
      assertEquals(deletes, entries(table, written.manifest(), foreign).get(0).file(), codec);
    }
  }

  @Test
  void onlyTheMetricsAskedForAreDecoded() {
    TableMetadata table = byRegion(2);
    Written written = manifestOf(table, 1);
    Manifest manifest = Manifest.read(written.manifest(), written.bytes());
    Type.Struct type = table.partitionType(table.spec());

    assertEquals(
        Metrics.NONE,
        manifest
            .decoder(written.manifest(), type, MetricsProjection.of(List.of(2)))
            .apply(0)
            .file()
            .metrics());
    assertEquals(
        data(0).metrics(),
        manifest
            .decoder(written.manifest(), type, MetricsProjection.of(List.of(1)))
            .apply(0)
            .file()
            .metrics());
  }

  @Test
  void manifestCutAnywhereIsNamed() {
    Written written = manifestOf(byRegion(2), 2500);
    byte[] bytes = written.bytes();
    int boundaries = 0;
    for (int length = 0; length < bytes.length; length++) {
      boolean atBoundary = endsWithSync(bytes, length);
      boundaries += atBoundary ? 1 : 0;
      if (atBoundary || length % 211 == 0) {
        byte[] cut = Arrays.copyOf(bytes, length);
        assertDamaged("m.avro", () -> Manifest.read(written.manifest(), cut));
      }
    }
    assertTrue(boundaries >= 3);
  }

  @Test
  void listCutAtABlockIsNamedWhoeverWroteIt() throws IOException {
    ManifestFile one =
        ManifestLists.assign(List.of(manifestOf(byRegion(2), 1).manifest()), 7, null)
            .manifests()
            .get(0);
    byte[] ours = ManifestLists.write(2, SNAPSHOT, Collections.nCopies(6000, one));
    byte[] theirs = AvroJudge.rewritten(ours, CodecFactory.nullCodec(), json -> json);
    Snapshot summed =
        Fixtures.snapshot(7, Operation.APPEND, "list.avro", Map.of("total-data-files", "6000"));
    Snapshot miscounted =
        Fixtures.snapshot(7, Operation.APPEND, "list.avro", Map.of("total-data-files", "7000"));

    for (byte[] list : List.of(ours, theirs)) {
      assertEquals(6000, ManifestLists.read(miscounted, list).size());
      int[] ends =
          IntStream.range(0, list.length).filter(length -> endsWithSync(list, length)).toArray();
      assertTrue(ends.length >= 3);
      for (int end : ends) {
        assertDamaged("list.avro", () -> ManifestLists.read(summed, Arrays.copyOf(list, end)));
      }
    }
  }

  @Test
  void earlyListWithoutCountsIsRead() throws IOException {
    byte[] list = ManifestLists.write(1, SNAPSHOT, List.of(manifestOf(byRegion(1), 1).manifest()));
    byte[] early =
        AvroJudge.rewritten(
            list,
            CodecFactory.nullCodec(),
            json -> json.replace("\"field-id\":512", "\"field-id\":999"));

    assertNull(ManifestLists.read(SNAPSHOT, early).get(0).counts());
  }

  @Test
  @Tag(Fuzz.SMALL_HEAP)
  void blockThatExpandsPastTheLimitIsRefused() {
    AvroFileWriter bomb = new AvroFileWriter();
    bomb.out().writeFixed(new byte[SizeLimit.AVRO_BLOCK.bytes() + 1]);
    bomb.endRecord();
    byte[] bytes = bomb.finish(ManifestSchemas.ofList(2), Map.of());

    SeracException error =
        assertThrows(SeracException.class, () -> ManifestLists.read(SNAPSHOT, bytes));

    assertEquals(ErrorCode.LIMIT_EXCEEDED, error.code());
  }

  /** Without a codec, the mutations reach the records. */
  @Tag(Fuzz.SMALL_HEAP)
  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy"})
  void mutatedFilesAreReadOrRefused(String codecName) throws IOException {
    TableMetadata table = byRegion(3);
    Written written = manifestOf(table, 100);
    ManifestFile listed =
        ManifestLists.assign(List.of(written.manifest()), 7, 0L).manifests().get(0);
    byte[] list = ManifestLists.write(3, SNAPSHOT, Collections.nCopies(100, listed));
    CodecFactory codec = CodecFactory.fromString(codecName);

    Fuzz.bytes(
        "m.avro",
        AvroJudge.rewritten(written.bytes(), codec, json -> json),
        mutated -> entries(table, listed, mutated));
    Fuzz.bytes(
        "list.avro",
        AvroJudge.rewritten(list, codec, json -> json),
        mutated -> ManifestLists.read(SNAPSHOT, mutated));
  }

  private static boolean endsWithSync(byte[] file, int length) {
    return length >= 16
        && Arrays.equals(file, length - 16, length, file, file.length - 16, file.length);
  }

  private static TableMetadata byRegion(int version) {
    return Fixtures.table(
        version, Schema.of(ID, REGION), new PartitionField(2, 1000, "region", Transform.IDENTITY));
  }

  private static TableMetadata identityOn(List<Type> types, List<String> names) {
    return Fixtures.table(
        3,
        Schema.of(
            IntStream.range(0, types.size())
                .mapToObj(i -> Field.optional(i + 1, "c" + i, types.get(i)))
                .toList()),
        IntStream.range(0, types.size())
            .mapToObj(i -> new PartitionField(i + 1, 1000 + i, names.get(i), Transform.IDENTITY))
            .toArray(PartitionField[]::new));
  }

  private static DataFile data(long n) {
    return file(DATA, "data-" + n, "r" + n)
        .metrics(bounds(ID, n, n + 9))
        .splitOffsets(List.of(4L, 50L))
        .sortOrderId(0)
        .build();
  }

  private static ManifestEntry old(DataFile file) {
    return new ManifestEntry(Status.ADDED, 5, 3, 4, file, "old.avro");
  }

  private static Written manifestOf(TableMetadata table, int files) {
    ManifestWriter writer = new ManifestWriter(table, 0, Content.DATA, 7);
    IntStream.range(0, files).forEach(n -> writer.added(data(n)));
    return writer.finish("m.avro");
  }

  private static Written oneFile(TableMetadata table, Object... partition) {
    ManifestWriter writer = new ManifestWriter(table, 0, Content.DATA, 7);
    writer.added(file(DATA, "data", partition).build());
    return writer.finish("m.avro");
  }

  private static List<ManifestEntry> entries(TableMetadata table, Written written) {
    return entries(table, written.manifest(), written.bytes());
  }

  private static List<ManifestEntry> entries(
      TableMetadata table, ManifestFile listed, byte[] bytes) {
    return Manifest.read(listed, bytes)
        .entries(listed, table.partitionType(table.spec()), MetricsProjection.all())
        .toList();
  }

  private static void assertDamaged(String name, Runnable read) {
    SeracException error = assertThrows(SeracException.class, read::run);
    assertEquals(ErrorCode.FILE_DAMAGED, error.code());
    assertTrue(error.getMessage().contains(name));
  }
}
