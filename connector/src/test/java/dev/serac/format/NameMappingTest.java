package dev.serac.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.format.json.NameMappingJson;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class NameMappingTest {
  @Test
  void nestedPartsHaveTheirStandardNames() {
    NameMapping mapping =
        NameMapping.of(
            Schema.of(Field.optional(1, "tags", new Type.ListOf(2, false, Type.STRING))));
    String json =
        "[{'field-id':1,'names':['tags'],'fields':[{'field-id':2,'names':['element']}]}]"
            .replace('\'', '"');

    assertEquals(json, NameMappingJson.toJson(mapping));
    assertEquals(mapping, NameMappingJson.fromJson(json));
  }

  @Test
  void aRenamedFieldKeepsItsOldNameEvenFromANewField() {
    Schema renamed = Schema.of(Field.optional(2, "title", Type.STRING));
    NameMapping once = NameMapping.of(SampleTables.SCHEMA).updatedFor(renamed);
    NameMapping twice = once.updatedFor(Schema.of(Field.optional(3, "name", Type.STRING)));

    assertEquals(2, once.find("name").orElseThrow().fieldId());
    assertEquals(2, twice.find("name").orElseThrow().fieldId());
    assertEquals(2, twice.find("title").orElseThrow().fieldId());
  }

  @Test
  @Tag(Fuzz.SMALL_HEAP)
  void mutatedMappingsAreReadOrRefused() {
    String mapping =
        """
        [{"field-id": 1, "names": ["a", "b"], "fields": [{"field-id": 2, "names": ["c"]}]}]""";

    Fuzz.json(
        "schema.name-mapping.default",
        mapping.getBytes(UTF_8),
        mutated -> NameMappingJson.fromJson(new String(mutated, UTF_8)));
  }
}
