package dev.serac.format.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.error.SeracException;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.SortField;
import dev.serac.format.SortOrder;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablePropertiesTest {
  @Test
  void letterCaseAndBlanksAreForgivenAndBlanksNotStored() {
    Map<String, String> typed = Map.of("write.merge.mode", " Merge-On-Read\r", "team", " a ");

    assertEquals(RowLevelMode.MERGE_ON_READ, TableProperties.MERGE_MODE.in(typed));
    assertEquals(
        Map.of("write.merge.mode", "Merge-On-Read", "team", " a "), TableProperties.check(typed));
  }

  @ParameterizedTest
  @CsvSource({
    "write.merge.mode, merge_on_read, Did you mean 'merge-on-read'",
    "write.target-file-size-bytes, 128MB, a whole number of at least 1",
    "write.parquet.bloom-filter-fpp.column.id, 1, above 0 and below 1",
    "write.metadata.metrics.column.id, truncate(0), truncate(length)",
    "write.format.default, puffin, 'one of parquet, avro, orc'",
    "serac.row-level.adaptiv, true, Did you mean 'serac.row-level.adaptive'",
    "encryption.key-id, k1, encryption is not supported"
  })
  void aBadSettingIsRefusedWithTheRemedy(String key, String value, String remedy) {
    String message =
        assertThrows(SeracException.class, () -> TableProperties.check(Map.of(key, value)))
            .getMessage();

    assertTrue(message.contains(key) && message.contains(remedy), message);
  }

  @Test
  void aBadStoredValueBlocksNoCommitButNeverAllowsDeleting() {
    Map<String, String> stored = Map.of("commit.retry.num-retries", "many", "gc.enabled", "no");

    assertEquals(Optional.empty(), TableProperties.COMMIT_NUM_RETRIES.in(stored));
    assertThrows(SeracException.class, () -> TableProperties.GC_ENABLED.in(stored));
    assertEquals(stored.keySet(), TableProperties.badValues(stored).keySet());
  }

  @Test
  void aSlipInAnOtherwiseUnknownKeyIsFound() {
    assertEquals(
        Map.of("write.merge.mod", "write.merge.mode"),
        TableProperties.nearMisses(
            Map.of("write.merge.mod", "x", "owner", "x", "gc.enabled", "x")));
  }

  @Test
  void aRelativeMetadataPathLiesBelowTheTable() {
    assertEquals("s3://b/t/metadata", TableProperties.metadataFolder("s3://b/t/", Map.of()));
    assertEquals("/t/m", TableProperties.metadataFolder("/t", Map.of("write.metadata.path", "m/")));
    assertEquals(
        "s3://b/m",
        TableProperties.metadataFolder("/t", Map.of("write.metadata.path", "s3://b/m")));
  }

  @Test
  void columnsPastTheLimitHaveMetricsOnlyIfSortedByOrNamed() {
    Schema schema =
        Schema.of(
            IntStream.rangeClosed(1, 4)
                .mapToObj(id -> Field.optional(id, "c" + id, Type.STRING))
                .toList());
    SortOrder order = new SortOrder(1, List.of(new SortField(3, Transform.IDENTITY, true, true)));
    Map<String, String> properties =
        Map.of(
            "write.metadata.metrics.max-inferred-column-defaults",
            "1",
            "write.metadata.metrics.column.c4",
            "FULL");

    MetricsModes modes = MetricsModes.of(schema, order, properties);

    assertEquals(
        List.of(
            MetricsMode.truncate(16), MetricsMode.NONE, MetricsMode.truncate(16), MetricsMode.FULL),
        IntStream.rangeClosed(1, 4).mapToObj(modes::forField).toList());
  }
}
