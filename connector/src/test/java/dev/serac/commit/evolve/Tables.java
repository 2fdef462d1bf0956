package dev.serac.commit.evolve;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.commit.MetadataChange;
import dev.serac.error.SeracException;
import dev.serac.format.Field;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Updates;
import java.util.List;
import java.util.Map;

/** Builds table metadata and changes it, in few words. */
final class Tables {
  static final Type.Struct COLUMNS =
      struct(
          Field.required(0, "id", Type.INT),
          column("name", Type.STRING),
          column("at", Type.TIMESTAMPTZ),
          column("home", struct(column("zip", Type.INT), column("street", Type.STRING))),
          column("lines", new Type.ListOf(0, false, struct(column("qty", Type.INT)))),
          column(
              "rates", new Type.MapOf(0, struct(column("code", Type.INT)), 0, false, Type.FLOAT)));

  private Tables() {}

  static Field column(String name, Type type) {
    return Field.optional(0, name, type);
  }

  static Type.Struct struct(Field... fields) {
    return new Type.Struct(List.of(fields));
  }

  static List<String> path(String dotted) {
    return dotted.isEmpty() ? List.of() : List.of(dotted.split("\\."));
  }

  static PartitionTerm by(Transform transform, String column) {
    return new PartitionTerm(new Term(path(column), transform), null);
  }

  static TableDefinition definition(
      Type.Struct columns, Map<String, String> properties, PartitionTerm... partitioning) {
    return new TableDefinition(
        columns, List.of(), List.of(partitioning), List.of(), properties, NameCase.INSENSITIVE);
  }

  static TableMetadata table(int formatVersion, PartitionTerm... partitioning) {
    return definition(COLUMNS, Map.of("format-version", "" + formatVersion), partitioning)
        .create("/warehouse/t");
  }

  static SchemaChange alter(ColumnChange... changes) {
    return new SchemaChange(List.of(changes), NameCase.INSENSITIVE);
  }

  static TableMetadata after(TableMetadata base, MetadataChange... changes) {
    TableMetadata table = base;
    for (MetadataChange change : changes) {
      table = Updates.apply(table, change.updatesTo(table), base.lastUpdatedMillis());
    }
    return table;
  }

  static Field field(TableMetadata table, String column) {
    return table.schema().field(path(column)).orElseThrow();
  }

  static void assertRefused(String words, TableMetadata base, MetadataChange change) {
    String message = assertThrows(SeracException.class, () -> change.updatesTo(base)).getMessage();
    assertTrue(message.contains(words), message);
  }
}
