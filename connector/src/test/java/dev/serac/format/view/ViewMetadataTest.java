package dev.serac.format.view;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.format.Field;
import dev.serac.format.Fuzz;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.format.json.ViewMetadataJson;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ViewMetadataTest {
  @Test
  void oldVersionsGoWithTheirSchemasAndLogEntries() {
    ViewMetadata view =
        ViewMetadata.create(
            "/v", schema("a"), version(), Map.of("version.history.num-entries", "2"));

    view = view.redefined(schema("b"), version()).redefined(schema("b"), version());

    assertEquals(3, view.currentVersionId());
    assertEquals(List.of(schema("b").withSchemaId(1)), view.schemas());
    assertEquals(List.of(2, 3), view.versions().stream().map(ViewVersion::versionId).toList());
    assertEquals(
        List.of(2, 3), view.versionLog().stream().map(ViewMetadata.LogEntry::versionId).toList());
  }

  @Test
  void aViewSurvivesItsFile() {
    ViewMetadata view = ViewMetadata.create("/v", schema("a"), version(), Map.of("comment", "ё"));
    String location = "/v/0.gz.metadata.json";

    assertEquals(view, ViewMetadataJson.read(location, ViewMetadataJson.write(location, view)));
  }

  @Test
  @Tag(Fuzz.SMALL_HEAP)
  void mutatedFilesAreReadOrRefused() {
    String location = "/v/0.metadata.json";
    ViewMetadata view = ViewMetadata.create("/v", schema("a"), version(), Map.of("comment", "c"));

    Fuzz.json(
        location,
        ViewMetadataJson.write(location, view),
        mutated -> ViewMetadataJson.write(location, ViewMetadataJson.read(location, mutated)));
  }

  private static Schema schema(String column) {
    return Schema.of(Field.optional(1, column, Type.INT));
  }

  private static ViewVersion version() {
    return new ViewVersion(
        0,
        0,
        5,
        Map.of(),
        Map.of("spark", "SELECT 1"),
        List.of("{\"type\":\"plan\"}"),
        null,
        List.of("db"));
  }
}
