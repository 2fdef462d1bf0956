package dev.serac.spark.read;

import static dev.serac.format.DataFile.Content.EQUALITY_DELETES;
import static dev.serac.format.DataFile.Content.POSITION_DELETES;
import static dev.serac.format.Field.optional;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.error.SeracException;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import dev.serac.spark.read.deletes.DeleteCache;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeletesTest {
  private static final Field ID = optional(1, "id", Type.LONG);
  private static final Field NAME = optional(2, "name", Type.STRING);
  private static final Field ZIP = optional(4, "zip", Type.INT);
  private static final Field FLOOR = optional(5, "floor", Type.INT);
  private static final Field SEEN = optional(6, "seen", Type.TIMESTAMP_NS);
  private static final Schema IDS = Schema.of(ID);

  private final ReadFixture fixture = new ReadFixture();
  private final DataFile data =
      fixture.data(
          "optional int32 id = 1; optional binary name (STRING) = 2;"
              + " optional group home = 3 { optional int32 zip = 4; optional int32 floor = 5; }"
              + " optional int64 seen (TIMESTAMP(NANOS,false)) = 6;",
          row ->
              row.append("id", 1)
                  .append("name", "a")
                  .append("seen", 1L)
                  .addGroup("home")
                  .append("zip", 10)
                  .append("floor", 1),
          row ->
              row.append("id", 2)
                  .append("name", "")
                  .append("seen", 2L)
                  .addGroup("home")
                  .append("floor", 2),
          row -> row.append("id", 3),
          row ->
              row.append("id", 4)
                  .append("name", "a")
                  .addGroup("home")
                  .append("zip", 40)
                  .append("floor", 4));

  @BeforeEach
  void theNameAndTheZipCodeHaveBeenDropped() {
    fixture.schemas =
        List.of(Schema.of(ID, home(FLOOR), SEEN), Schema.of(ID, NAME, home(ZIP, FLOOR)));
  }

  @Test
  void aNullKeyMatchesNullAndNotTheEmptyString() {
    DataFile deletes =
        fixture
            .file(EQUALITY_DELETES, "optional binary name (STRING) = 2;", row -> {})
            .equalityIds(List.of(2))
            .build();

    assertEquals("[[1], [2], [4]]", fixture.text(IDS, data, deletes));
  }

  @Test
  void aDroppedNestedKeyIsNullWhereItsStructIs() {
    DataFile deletes =
        fixture
            .file(
                EQUALITY_DELETES,
                "optional group home = 3 { optional int32 zip = 4; }",
                row -> row.addGroup("home"))
            .equalityIds(List.of(4))
            .build();

    assertEquals("[[1, [1]], [4, [4]]]", fixture.text(Schema.of(ID, home(FLOOR)), data, deletes));
  }

  @Test
  void allColumnsOfAKeyMustMatchAndFilesMayHaveDifferentKeys() {
    DataFile both =
        fixture
            .file(
                EQUALITY_DELETES,
                "optional binary name (STRING) = 2; optional int32 id = 1;",
                row -> row.append("name", "a").append("id", 1),
                row -> row.append("name", "b").append("id", 4))
            .equalityIds(List.of(2, 1))
            .build();

    assertEquals("[[4]]", fixture.text(IDS, data, both, deleteId(2), deleteId(3)));
  }

  @Test
  void keysThatDifferByANanosecondAreDifferent() {
    DataFile deletes =
        fixture
            .file(
                EQUALITY_DELETES,
                "optional int64 seen (TIMESTAMP(NANOS,false)) = 6;",
                row -> row.append("seen", 2L))
            .equalityIds(List.of(6))
            .build();

    assertEquals("[[1], [3], [4]]", fixture.text(IDS, data, deletes));
  }

  @Test
  void aDeleteFileThatLacksItsKeyIsRefusedRatherThanDeletingNulls() {
    DataFile broken = deleteId(1).toBuilder().equalityIds(List.of(2)).build();

    SeracException error =
        assertThrows(SeracException.class, () -> fixture.text(IDS, data, broken));

    assertTrue(error.getMessage().contains("delete file " + broken.location()), error.getMessage());
  }

  @Test
  void askingForDeletedMarksTheRowsOfEveryKindOfDelete() {
    assertEquals(
        "[[1, true], [2, false], [3, true], [4, false]]",
        fixture.text(Schema.of(ID, ReservedFields.DELETED), data, deleteId(1), deletePosition(2)));
  }

  @Test
  void deleteFilesAreReadOnceUnlessTheyAreTooLargeForTheCache() {
    DataFile[] deletes = {deleteId(1), deletePosition(2)};
    fixture.store.remote = true;
    fixture.text(IDS, data, deletes);
    assertEquals(3, fixture.store.requests.getAndSet(0));

    assertEquals("[[2], [4]]", fixture.text(IDS, data, deletes));
    assertEquals(1, fixture.store.requests.getAndSet(0));

    fixture.cache = new DeleteCache(true, 10, 1, 1 << 20);
    assertEquals("[[2], [4]]", fixture.text(IDS, data, deletes));
    assertEquals(3, fixture.store.requests.get());
  }

  private DataFile deleteId(long id) {
    return fixture
        .file(EQUALITY_DELETES, "optional int64 id = 1;", row -> row.append("id", id))
        .equalityIds(List.of(1))
        .build();
  }

  private DataFile deletePosition(long position) {
    return fixture
        .file(
            POSITION_DELETES,
            "required binary file_path (STRING) = 2147483546; required int64 pos = 2147483545;",
            row -> row.append("file_path", data.location()).append("pos", position),
            row -> row.append("file_path", "other").append("pos", 1L))
        .build();
  }

  private static Field home(Field... fields) {
    return optional(3, "home", new Type.Struct(List.of(fields)));
  }
}
