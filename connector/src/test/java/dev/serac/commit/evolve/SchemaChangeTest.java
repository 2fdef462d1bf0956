package dev.serac.commit.evolve;

import static dev.serac.commit.evolve.Tables.after;
import static dev.serac.commit.evolve.Tables.alter;
import static dev.serac.commit.evolve.Tables.assertRefused;
import static dev.serac.commit.evolve.Tables.by;
import static dev.serac.commit.evolve.Tables.column;
import static dev.serac.commit.evolve.Tables.field;
import static dev.serac.commit.evolve.Tables.path;
import static dev.serac.commit.evolve.Tables.struct;
import static dev.serac.commit.evolve.Tables.table;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.commit.evolve.ColumnChange.Add;
import dev.serac.commit.evolve.ColumnChange.Drop;
import dev.serac.commit.evolve.ColumnChange.Move;
import dev.serac.commit.evolve.ColumnChange.Rename;
import dev.serac.commit.evolve.ColumnChange.SetDefault;
import dev.serac.commit.evolve.ColumnChange.SetIdentifiers;
import dev.serac.commit.evolve.ColumnChange.SetRequired;
import dev.serac.commit.evolve.ColumnChange.Widen;
import dev.serac.format.Field;
import dev.serac.format.NameMapping;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.json.NameMappingJson;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SchemaChangeTest {
  private final TableMetadata base = table(2);

  @Test
  void aNameThatComesBackIsANewField() {
    TableMetadata table = after(base, alter(drop("home.zip")), alter(add("home", "zip", Type.INT)));

    assertEquals(base.lastColumnId() + 1, field(table, "home.zip").id());
  }

  @Test
  void fieldsKeepTheirIdsThroughRenamesMovesAndWidening() {
    TableMetadata table =
        after(
            base,
            alter(
                new Rename(path("LINES.element.qty"), "units"),
                new Widen(path("lines.element.units"), Type.LONG),
                new Move(path("home.street"), null),
                new Move(path("id"), "at")));

    assertEquals(
        Field.optional(field(base, "lines.element.qty").id(), "units", Type.LONG),
        field(table, "lines.element.units"));
    assertEquals("street", field(table, "home").type().fields().get(0).name());
    assertEquals(field(base, "id"), table.schema().columns().get(2));
  }

  @Test
  void aChangeThatChangesNothingHasNoUpdates() {
    SchemaChange nothing = alter(new Drop(path("ghost"), true), new Widen(path("id"), Type.INT));

    assertEquals(List.of(), nothing.updatesTo(base));
  }

  @Test
  void onlyLosslessTypeChangesAreAllowed() {
    TableMetadata table = after(base, alter(add("", "owed", new Type.Decimal(9, 2))));

    assertRefused("id from int to double", table, alter(new Widen(path("id"), Type.DOUBLE)));
    assertRefused("at from", table, alter(new Widen(path("at"), Type.TIMESTAMP)));
    assertRefused("owed", table, alter(new Widen(path("owed"), new Type.Decimal(8, 2))));
    assertRefused("owed", table, alter(new Widen(path("owed"), new Type.Decimal(12, 3))));
    assertRefused("name required", table, alter(new SetRequired(path("name"), true)));
  }

  @Test
  void mapKeysCannotChange() {
    assertRefused("map's key", base, alter(add("rates.key", "more", Type.INT)));
    assertRefused("map's key", base, alter(new Widen(path("rates.key.code"), Type.LONG)));
    assertRefused("not a struct", base, alter(drop("rates.value")));
  }

  @Test
  void aStructKeepsAtLeastOneField() {
    assertRefused("lines.element without fields", base, alter(drop("lines.element.qty")));
  }

  @Test
  void aColumnWithoutValuesMayBeReplacedByItsNamesake() {
    TableMetadata table = after(base, alter(drop("name"), add("", "NAME", Type.STRING)));

    assertEquals(base.lastColumnId() + 1, field(table, "NAME").id());
  }

  @Test
  void namesThatOtherEnginesCouldNotTellApartAreRefused() {
    TableMetadata table = table(2, by(new Transform.Bucket(4), "id"));

    assertRefused("already exists", table, alter(add("", "home.zip", Type.INT)));
    assertRefused("already exists", table, alter(new Rename(path("at"), "NAME")));
    assertRefused("partition field", table, alter(add("", "id_bucket", Type.INT)));
  }

  @Test
  void columnsThatTheLayoutUsesCannotBeDropped() {
    SortKey byName = new SortKey(Term.identity(path("name")), false, true);
    TableMetadata table =
        after(
            table(2, by(Transform.IDENTITY, "home.zip")),
            new WriteOrderChange(List.of(byName), null, NameCase.SENSITIVE),
            alter(new SetIdentifiers(List.of(path("id")))));

    assertRefused("partition field home.zip", table, alter(drop("home")));
    assertRefused("sort order", table, alter(drop("name")));
    assertRefused("identifier", table, alter(drop("id")));
    assertRefused("identifier", table, alter(new SetRequired(path("id"), false)));
  }

  @Test
  void anIdentifierFieldCanNeverBeNull() {
    Type optionalParent = struct(Field.required(0, "key", Type.INT));
    TableMetadata table = after(base, alter(add("", "parent", optionalParent)));

    for (String column : List.of("name", "parent.key", "rates.key.code", "home")) {
      assertRefused(column, table, alter(new SetIdentifiers(List.of(path(column)))));
    }
  }

  @Test
  void existingRowsKeepTheDefaultThatTheirColumnWasAddedWith() {
    Field required = Field.required(0, "n", Type.INT).withDefaults(null, 5);

    TableMetadata table =
        after(
            table(3),
            alter(new Add(List.of(), required)),
            alter(new SetDefault(path("n"), 8)),
            alter(new Widen(path("n"), Type.LONG)));

    assertEquals(5L, field(table, "n").initialDefault());
    assertEquals(8L, field(table, "n").writeDefault());
    assertRefused("until v3", base, alter(new Add(List.of(), required)));
    assertRefused(
        "required column n",
        table(3),
        alter(new Add(List.of(), required.withDefaults(null, null))));
  }

  @Test
  void columnSettingsFollowTheirColumn() {
    String metrics = "write.metadata.metrics.column.";
    TableMetadata table =
        after(
            base,
            new PropertyChange(
                Map.of(metrics + "home.zip", "full", metrics + "name", "none"), Set.of()),
            alter(new Rename(path("home"), "address"), drop("name")));

    assertEquals(Map.of(metrics + "address.zip", "full"), table.properties());
  }

  @Test
  void aMappedNameStaysWithTheFieldWhoseValuesImportedFilesHold() {
    String json = NameMappingJson.toJson(NameMapping.of(base.schema()));
    TableMetadata table =
        after(
            base,
            new PropertyChange(Map.of("schema.name-mapping.default", json), Set.of()),
            alter(new Rename(path("name"), "title"), add("", "name", Type.INT)));

    NameMapping mapping = NameMappingJson.in(table.properties()).orElseThrow();
    assertEquals(field(base, "name").id(), mapping.find("name").orElseThrow().fieldId());
    assertEquals(field(base, "name").id(), mapping.find("title").orElseThrow().fieldId());
  }

  @Test
  void aUnionAddsAndWidensButLeavesTheRest() {
    Type.Struct incoming =
        struct(
            column("ID", Type.LONG),
            column("name", Type.UNKNOWN),
            column("home", struct(Field.required(0, "floor", Type.INT))),
            column("lines", new Type.ListOf(0, false, struct(column("qty", Type.LONG)))));
    SchemaUnion union = new SchemaUnion(incoming, NameCase.INSENSITIVE);

    TableMetadata table = after(base, union);

    assertEquals(Type.LONG, field(table, "id").type());
    assertTrue(field(table, "id").required());
    assertFalse(field(table, "home.floor").required());
    assertEquals(Type.LONG, field(table, "lines.element.qty").type());
    assertEquals(union.schemaAfter(base).columns(), table.schema().columns());
    assertEquals(List.of(), union.updatesTo(table));
    assertRefused(
        "name from string to int",
        base,
        new SchemaUnion(struct(column("name", Type.INT)), NameCase.INSENSITIVE));
  }

  private static ColumnChange add(String parent, String name, Type type) {
    return new Add(path(parent), column(name, type));
  }

  private static ColumnChange drop(String column) {
    return new Drop(path(column), false);
  }
}
