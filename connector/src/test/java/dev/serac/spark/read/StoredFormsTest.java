package dev.serac.spark.read;

import static dev.serac.format.Field.optional;
import static dev.serac.format.Field.required;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.NameMapping;
import dev.serac.format.Partition;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;

/** The many ways in which other writers, and earlier schemas, have stored a table's columns. */
class StoredFormsTest {
  private final ReadFixture fixture = new ReadFixture();

  @Test
  void columnsAreFoundByIdAfterTheirNamesWereSwapped() {
    DataFile file =
        fixture.data(
            "optional int32 a = 1; optional group b = 2 { optional int32 x = 3; optional int32 y = 4; }",
            row -> row.append("a", 1).addGroup("b").append("x", 3).append("y", 4));
    Schema swapped =
        Schema.of(
            optional(2, "a", struct(optional(4, "x", Type.INT), optional(3, "y", Type.INT))),
            optional(1, "b", Type.INT));

    assertEquals("[[[4, 3], 1]]", fixture.text(swapped, file));
  }

  @Test
  void aNewFieldHasItsDefaultOnlyWhereItsStructExists() {
    DataFile file =
        fixture.data(
            "optional group items (LIST) = 1 { repeated group list { optional group element = 2 {"
                + " optional int32 dropped = 3; } } }",
            row -> {
              Group items = row.addGroup("items");
              items.addGroup(0).addGroup(0);
              items.addGroup(0);
            },
            row -> {});
    Field added = optional(4, "unit", Type.STRING).withDefaults("kg", null);
    Field list =
        optional(5, "sizes", new Type.ListOf(6, true, Type.INT)).withDefaults(List.of(1, 2), null);
    Field struct =
        optional(7, "box", struct(optional(8, "side", Type.LONG)))
            .withDefaults(Map.of(8, 3L), null);
    Schema schema =
        Schema.of(
            optional(1, "items", new Type.ListOf(2, false, struct(added))),
            list,
            struct,
            optional(9, "void", Type.UNKNOWN));

    assertEquals(
        "[[[[kg], null], [1, 2], [3], null], [null, [1, 2], [3], null]]",
        fixture.text(schema, file));
  }

  @Test
  void widenedColumnsAreReadFromPlainAndFromDictionaryPages() {
    String columns =
        "optional int32 n = 1; optional float x = 2; optional int32 day (DATE) = 3;"
            + " optional int32 a (DECIMAL(5,2)) = 4; optional int64 b (DECIMAL(5,2)) = 5;"
            + " optional binary c (DECIMAL(5,2)) = 6; optional fixed_len_byte_array(3) d (DECIMAL(5,2)) = 7;";
    Consumer<Group> values =
        row ->
            row.append("n", -1)
                .append("x", 1.5f)
                .append("day", -1)
                .append("a", -125)
                .append("b", -125L)
                .append("c", hex("83"))
                .append("d", hex("FFFF83"));
    for (int precision : new int[] {5, 12, 30}) {
      for (int rows : new int[] {1, 100}) {
        Type decimal = new Type.Decimal(precision, 2);
        Schema wide =
            Schema.of(
                optional(1, "n", Type.LONG),
                optional(2, "x", Type.DOUBLE),
                optional(3, "day", Type.TIMESTAMP),
                optional(4, "a", decimal),
                optional(5, "b", decimal),
                optional(6, "c", decimal),
                optional(7, "d", decimal));
        byte[] bytes =
            ParquetMrFiles.write(columns, writer -> writer, Collections.nCopies(rows, values));

        assertEquals(
            Collections.nCopies(rows, "[-1, 1.5, -86400000000, -1.25, -1.25, -1.25, -1.25]")
                .toString(),
            fixture.text(wide, fixture.put(DataFile.Content.DATA, bytes, rows).build()));
      }
    }
  }

  @Test
  void timesAreConvertedFromEveryUnitAndStillFilteredRightly() {
    DataFile file =
        fixture.data(
            "optional int64 ms (TIMESTAMP(MILLIS,true)) = 1; optional int64 ns (TIMESTAMP(NANOS,false)) = 2;"
                + " optional int96 old = 3; optional int64 t (TIME(MICROS,false)) = 4;"
                + " optional int32 tms (TIME(MILLIS,true)) = 5;",
            row ->
                row.append("ms", 5L)
                    .append("ns", -1500L)
                    .append("old", new NanoTime(2440589, 2000))
                    .append("t", 7L)
                    .append("tms", 7));
    Field millis = optional(1, "ms", Type.TIMESTAMPTZ);
    Schema schema =
        Schema.of(
            millis,
            optional(2, "ns", Type.TIMESTAMP),
            optional(3, "old", Type.TIMESTAMPTZ),
            optional(4, "t", Type.TIME),
            optional(5, "tms", Type.TIME));
    fixture.restriction = ReadFixture.equal(millis, 5000L);

    assertEquals("[[5000, -2, 86400000002, 7, 7000]]", fixture.text(schema, file));
  }

  @Test
  void uuidsFixedBytesAndGeometriesTakeSparksForm() {
    DataFile file =
        fixture.data(
            "optional group ids (LIST) = 1 { repeated group list {"
                + " optional fixed_len_byte_array(16) element (UUID) = 2; } }"
                + " optional fixed_len_byte_array(2) f = 3; optional binary shape = 4;",
            row -> {
              row.addGroup("ids")
                  .addGroup(0)
                  .append("element", hex("f79c3e09677c4bbda4793f349cb785e7"));
              row.append("f", hex("80FF"))
                  .append("shape", hex("0101000000000000000000F03F0000000000000040"));
            });
    Type geometry = new Type.Geometry(Type.Geometry.DEFAULT_CRS);
    Schema schema =
        Schema.of(
            optional(1, "ids", new Type.ListOf(2, false, Type.UUID)),
                optional(3, "f", new Type.Fixed(2)),
            optional(4, "shape", geometry), optional(5, "later", geometry));

    assertEquals(
        "[[[f79c3e09-677c-4bbd-a479-3f349cb785e7], 80FF, 4326:21, null]]",
        fixture.text(schema, file));
  }

  @Test
  void legacyListsAndMapsAreFoundThroughTheNameMapping() {
    DataFile file =
        fixture.data(
            """
            repeated int32 bare;
            optional group two (LIST) { repeated int32 array; }
            optional group avro (LIST) { repeated group array { required int32 v; } }
            optional group hive (LIST) { repeated group bag { optional group array_element { optional int32 v; } } }
            optional group pairs (MAP) { repeated group map (MAP_KEY_VALUE) { required int32 k; optional int32 v; } }
            """,
            row -> {
              row.append("bare", 1).append("bare", 2).addGroup("two").append("array", 3);
              row.addGroup("avro").addGroup(0).append("v", 4);
              row.addGroup("hive").addGroup(0).addGroup(0).append("v", 5);
              row.addGroup("pairs").addGroup(0).append("k", 6).append("v", 7);
            },
            row -> row.addGroup("two"));
    Schema schema =
        Schema.of(
            required(21, "bare", new Type.ListOf(22, true, Type.INT)),
            optional(23, "two", new Type.ListOf(24, true, Type.INT)),
            optional(25, "avro", new Type.ListOf(26, true, struct(required(27, "v", Type.INT)))),
            optional(28, "hive", new Type.ListOf(29, false, struct(optional(30, "v", Type.INT)))),
            optional(31, "pairs", new Type.MapOf(32, Type.INT, 33, false, Type.INT)));
    fixture.mapping = NameMapping.of(schema);

    assertEquals(
        "[[[1, 2], [3], [[4]], [[5]], {6=7}], [[], [], null, null, null]]",
        fixture.text(schema, file));
  }

  @Test
  void withNeitherIdsNorMappingColumnsCountFromOne() {
    DataFile file =
        fixture.data(
            "optional int32 a; optional int32 b;", row -> row.append("a", 1).append("b", 2));

    assertEquals("[[2]]", fixture.text(Schema.of(optional(2, "renamed", Type.INT)), file));
  }

  @Test
  void anIdentityPartitionGivesTheColumnThatAFileLacks() {
    Field region = required(2, "region", Type.STRING);
    fixture.spec =
        new PartitionSpec(0, List.of(new PartitionField(2, 1000, "region", Transform.IDENTITY)));
    DataFile file =
        fixture.data("optional int32 id = 1;", row -> row.append("id", 1)).toBuilder()
            .partition(0, Partition.of("north"))
            .build();
    Schema schema = Schema.of(optional(1, "id", Type.INT), region);

    fixture.filter = ReadFixture.equal(region, "north");
    assertEquals("[[1, north]]", fixture.text(schema, file));
    fixture.filter = ReadFixture.equal(region, "south");
    assertEquals("[]", fixture.text(schema, file));
  }

  @Test
  void aRowInheritsOnlyTheLineageThatItDoesNotStore() {
    DataFile file =
        fixture.data(
            "optional int64 _row_id = 2147483540; optional int64 _last_updated_sequence_number = 2147483539;",
            row -> row.append("_row_id", 5L).append("_last_updated_sequence_number", 2L),
            row -> {});
    Schema lineage = Schema.of(ReservedFields.ROW_ID, ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER);

    assertEquals(
        "[[5, 2], [101, 7]]", fixture.text(lineage, file.toBuilder().firstRowId(100L).build()));
    assertEquals("[[5, 2], [null, null]]", fixture.text(lineage, file));
  }

  private static Type struct(Field... fields) {
    return new Type.Struct(List.of(fields));
  }

  private static Binary hex(String digits) {
    return Binary.fromConstantByteArray(HexFormat.of().parseHex(digits));
  }
}
