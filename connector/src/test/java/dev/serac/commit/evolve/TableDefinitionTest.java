package dev.serac.commit.evolve;

import static dev.serac.commit.evolve.PartitionChangeTest.fields;
import static dev.serac.commit.evolve.Tables.COLUMNS;
import static dev.serac.commit.evolve.Tables.after;
import static dev.serac.commit.evolve.Tables.assertRefused;
import static dev.serac.commit.evolve.Tables.by;
import static dev.serac.commit.evolve.Tables.column;
import static dev.serac.commit.evolve.Tables.definition;
import static dev.serac.commit.evolve.Tables.field;
import static dev.serac.commit.evolve.Tables.struct;
import static dev.serac.commit.evolve.Tables.table;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Update;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TableDefinitionTest {
  @Test
  void aReplacedColumnKeepsItsIdOnlyIfItsFilesStayReadable() {
    TableMetadata base = table(2);
    Type.Struct columns =
        struct(
            column("id", Type.LONG),
            column("name", Type.INT),
            column("lines", new Type.ListOf(0, false, Type.STRING)));

    TableMetadata table = after(base, definition(columns, Map.of()));

    assertEquals(field(base, "id").id(), field(table, "id").id());
    assertTrue(field(table, "name").id() > base.lastColumnId());
    assertTrue(field(table, "lines").id() > base.lastColumnId());
  }

  @Test
  void replacingATableByItsLikeAddsNoSchemaOrSpec() {
    PartitionTerm bucket = by(new Transform.Bucket(4), "id");
    for (int formatVersion = 1; formatVersion <= 3; formatVersion++) {
      TableMetadata base = table(formatVersion, bucket);

      TableMetadata table = after(base, definition(COLUMNS, Map.of(), bucket));

      assertEquals(base.schemas(), table.schemas());
      assertEquals(base.specs(), table.specs());
    }
  }

  @Test
  void anotherNumberOfBucketsIsAnotherFieldWithAnotherName() {
    TableMetadata table =
        after(
            table(2, by(new Transform.Bucket(4), "id")),
            definition(COLUMNS, Map.of(), by(new Transform.Bucket(8), "id")));

    assertEquals(List.of("1001 id_bucket_8 bucket[8]"), fields(table));
  }

  @Test
  void theFormatVersionOnlyGoesUpAndIsNotAProperty() {
    TableMetadata table = after(table(1), set("format-version", " 3 "));

    assertEquals(3, table.formatVersion());
    assertEquals(Map.of(), table.properties());
    assertRefused("downgrade", table, set("format-version", "2"));
    assertRefused("downgrade", table, definition(COLUMNS, Map.of("format-version", "2")));
  }

  @Test
  void onlyThePropertiesBeingSetAreChecked() {
    TableMetadata broken =
        after(
            table(2), base -> List.of(new Update.SetProperties(Map.of("write.merge.mode", "mor"))));

    assertEquals("x", after(broken, set("team", "x")).properties().get("team"));
    assertRefused("merge-on-read", broken, set("write.merge.mode", "merge_on_read"));
    assertRefused("column ghost", broken, set("write.metadata.metrics.column.ghost", "full"));
  }

  private static PropertyChange set(String key, String value) {
    return new PropertyChange(Map.of(key, value), Set.of());
  }
}
