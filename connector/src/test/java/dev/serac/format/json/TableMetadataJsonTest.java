package dev.serac.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Fuzz;
import dev.serac.format.SampleTables;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.Updates;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableMetadataJsonTest {
  private static final String PLAIN = "/t/00001.metadata.json";
  private static final String GZIPPED = "/t/00001.gz.metadata.json";

  private static final String EARLY_FORMAT_1 =
      """
      {"format-version": 1, "location": "/t", "last-updated-ms": 5, "last-column-id": 1,
       "schema": {"type": "struct", "fields": [{"id": 1, "name": "a", "required": true, "type": "int"}]},
       "partition-spec": [{"name": "a", "transform": "identity", "source-id": 1}],
       "current-snapshot-id": 7,
       "snapshots": [{"snapshot-id": 7, "timestamp-ms": 5, "manifests": ["/t/m.avro"]}]}""";

  private static final String NESTED =
      """
      {"format-version": 1, "location": "/t", "last-updated-ms": 5, "last-column-id": 9,
       "partition-spec": [{"name": "p", "transform": "truncate[2]", "source-id": 2}],
       "schema": {"type": "struct", "identifier-field-ids": [2], "fields": [
         {"id": 2, "name": "d", "required": true, "type": "decimal(9, 2)", "initial-default": "1.50"},
         {"id": 3, "name": "f", "required": true, "type": "fixed[2]", "initial-default": "00ff"},
         {"id": 4, "name": "m", "required": false, "write-default": {"keys": ["k"], "values": [[{}]]},
          "type": {"type": "map", "key-id": 5, "key": "string", "value-id": 6, "value-required": true,
            "value": {"type": "list", "element-id": 7, "element-required": false, "element":
              {"type": "struct", "fields": [{"id": 8, "name": "t", "required": false,
                "type": "timestamptz", "write-default": "2020-02-29T01:02:03+00:00"}]}}}}]}}""";

  private static final String FOREIGN =
      """
      {"format-version": 3, "table-uuid": "u", "location": "/t", "last-sequence-number": 1,
       "last-updated-ms": 5, "last-column-id": 2, "current-schema-id": 0, "next-row-id": 4,
       "schemas": [{"type": "struct", "schema-id": 0, "fields": [
         {"id": 1, "name": "a", "required": true, "type": "int"},
         {"id": 2, "name": "b", "required": false, "type": "date", "write-default": "2020-02-29"}]}],
       "default-spec-id": 0, "last-partition-id": 1000, "partition-specs": [{"spec-id": 0, "fields": [
         {"name": "z", "transform": "zorder", "source-ids": [1, 2], "field-id": 1000}]}],
       "default-sort-order-id": 1, "sort-orders": [{"order-id": 1, "fields": [
         {"transform": "bucket[4]", "source-id": 1, "direction": "desc", "null-order": "nulls-last"}]}],
       "properties": {"k": "v"}, "current-snapshot-id": 7, "vendor": {"x": [1, true]},
       "refs": {"main": {"snapshot-id": 7, "type": "branch", "min-snapshots-to-keep": 2},
                "old": {"snapshot-id": 7, "type": "tag", "max-ref-age-ms": 9}},
       "snapshots": [{"snapshot-id": 7, "sequence-number": 1, "timestamp-ms": 5, "vendor": "y",
         "summary": {"operation": "append"}, "manifest-list": "/l", "first-row-id": 0, "added-rows": 4}],
       "statistics": [{"snapshot-id": 7, "statistics-path": "/s", "file-size-in-bytes": 9,
         "file-footer-size-in-bytes": 8, "blob-metadata": [{"type": "theta", "snapshot-id": 7,
           "sequence-number": 1, "fields": [1], "properties": {"ndv": "3"}}]}],
       "partition-statistics": [{"snapshot-id": 7, "statistics-path": "/p", "file-size-in-bytes": 9}],
       "snapshot-log": [{"timestamp-ms": 5, "snapshot-id": 7}],
       "metadata-log": [{"timestamp-ms": 4, "metadata-file": "/m"}]}""";

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void everyFormatSurvivesPlainAndGzipped(int formatVersion) {
    TableMetadata table = SampleTables.withSnapshots(formatVersion, 3);

    assertEquals(table, TableMetadataJson.read(PLAIN, TableMetadataJson.write(PLAIN, table)));
    assertEquals(table, TableMetadataJson.read(PLAIN, TableMetadataJson.write(GZIPPED, table)));
    assertEquals(0x1f, TableMetadataJson.write(GZIPPED, table)[0]);
  }

  @Test
  void whatAnotherEngineWroteIsKeptWhole() {
    assertEquals(Json.parse(FOREIGN), written(read(FOREIGN)));
  }

  @Test
  void earlyFormat1GetsItsDefaults() {
    TableMetadata table = read(EARLY_FORMAT_1);

    assertEquals(1000, table.spec().fields().get(0).fieldId());
    assertEquals(1000, table.lastPartitionId());
    assertEquals(List.of("/t/m.avro"), table.currentSnapshot().orElseThrow().manifests());
    assertTrue(table.sortOrder().isUnsorted());
  }

  @Test
  void anUpgradeAddsWhatFormat2Requires() {
    TableMetadata old = read(EARLY_FORMAT_1);
    assertTrue(written(old).at("/snapshots/0/sequence-number").isMissingNode());

    JsonNode upgraded = written(Updates.apply(old, List.of(new Update.UpgradeFormatVersion(2)), 6));

    assertEquals("0", upgraded.at("/snapshots/0/sequence-number").toString());
    assertTrue(upgraded.has("table-uuid") && !upgraded.has("schema"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format-version": 3      | "format-version": 4        | UNSUPPORTED  | Format version 4
          "k": "v"                 | "encryption.key-id": "k"   | UNSUPPORTED  | encryption
          "vendor": "y"            | "key-id": "k"              | UNSUPPORTED  | encryption
          "type": "int"            | "type": "vector"           | UNSUPPORTED  | vector
          "current-snapshot-id": 7 | "current-snapshot-id": 8   | FILE_DAMAGED | current snapshot
          7, "type": "tag"         | 8, "type": "tag"           | FILE_DAMAGED | missing snapshot
          "current-schema-id": 0   | "current-schema-id": 1     | FILE_DAMAGED | current-schema-id
          {"id": 2                 | {"id": 1                   | FILE_DAMAGED | repeats a field id
          "manifest-list"          | "manifest-lost"            | FILE_DAMAGED | manifest-list
          "next-row-id": 4         | "next-row-id": "4"         | FILE_DAMAGED | expected a long
          """)
  void whatCannotBeReadRightIsRefusedByName(String good, String bad, ErrorCode code, String cause) {
    SeracException error =
        assertThrows(SeracException.class, () -> read(FOREIGN.replace(good, bad)));

    assertEquals(code, error.code());
    assertTrue(
        error.getMessage().contains(cause) && error.getMessage().contains(PLAIN),
        error.getMessage());
  }

  @ParameterizedTest
  @ValueSource(strings = {PLAIN, GZIPPED})
  void aFileCutAnywhereIsDamaged(String location) {
    byte[] whole = TableMetadataJson.write(location, read(FOREIGN));
    for (int length = 0; length < whole.length; length++) {
      assertEquals(ErrorCode.FILE_DAMAGED, failure(Arrays.copyOf(whole, length)), "at " + length);
    }
  }

  @Tag(Fuzz.SMALL_HEAP)
  @ParameterizedTest
  @ValueSource(strings = {FOREIGN, EARLY_FORMAT_1, NESTED})
  void mutatedFilesAreReadOrRefusedClearly(String json) {
    Fuzz.json(
        PLAIN,
        json.getBytes(UTF_8),
        mutated -> TableMetadataJson.write(PLAIN, TableMetadataJson.read(PLAIN, mutated)));
  }

  @Tag(Fuzz.SMALL_HEAP)
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '{"x":'            | ' '
          '{"x":'            | [
          '{"x":"'           | a
          '{"x":['           | '{"a":{}},'
          '{"x":['           | '"a rather long text, in a very long list",'
          '{"properties":{'  | '"":0,'
          """)
  void inputPastTheLimitsIsRefused(String start, String repeated) throws IOException {
    ByteArrayOutputStream huge = new ByteArrayOutputStream();
    huge.write(gzipped(start));
    byte[] megabyte = gzipped(repeated.repeat((1 << 20) / repeated.length()));
    for (int i = 0; i < 300; i++) {
      huge.write(megabyte);
    }

    assertEquals(ErrorCode.LIMIT_EXCEEDED, failure(huge.toByteArray()));
  }

  private static byte[] gzipped(String text) throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(member)) {
      gzip.write(text.getBytes(UTF_8));
    }
    return member.toByteArray();
  }

  private static ErrorCode failure(byte[] content) {
    return assertThrows(SeracException.class, () -> TableMetadataJson.read(PLAIN, content)).code();
  }

  private static TableMetadata read(String json) {
    return TableMetadataJson.read(PLAIN, json.getBytes(UTF_8));
  }

  private static JsonNode written(TableMetadata table) {
    return Json.parse(new String(TableMetadataJson.write(PLAIN, table), UTF_8));
  }
}
