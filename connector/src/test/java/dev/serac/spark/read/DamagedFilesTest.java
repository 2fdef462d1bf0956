package dev.serac.spark.read;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Bytes;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class DamagedFilesTest {
  private static final Schema SCHEMA = Schema.of(Field.required(1, "id", Type.LONG));

  private final ReadFixture fixture = new ReadFixture();
  private final DataFile file =
      fixture.data("required int64 id = 1;", row -> row.append("id", 0x1122334455667788L));
  private final byte[] whole = fixture.store.files.get(file.location());

  @Test
  void aMissingFileNamesItselfItsTableAndAWayBack() {
    fixture.store.files.clear();

    assertTrue(failure(file, SCHEMA, ErrorCode.FILE_NOT_FOUND).contains("rollback_to_snapshot"));
  }

  @Test
  void aFileThatIsCutAnywhereIsRefused() {
    for (int length = 0; length < whole.length; length += 7) {
      fixture.store.files.put(file.location(), Arrays.copyOf(whole, length));
      fixture.store.remote = length % 2 == 0;

      assertTrue(
          failure(file, SCHEMA, ErrorCode.FILE_DAMAGED).contains("has " + length + " bytes"));
    }
  }

  @Test
  void aFileThatIsCutAfterItsFooterWasCachedIsRefused() {
    fixture.text(SCHEMA, file);
    fixture.store.files.put(file.location(), Arrays.copyOf(whole, 10));

    failure(file, SCHEMA, ErrorCode.FILE_DAMAGED);
  }

  @Test
  void aChangedByteFailsThePagesChecksum() {
    int value = 0;
    while (whole[value] != (byte) 0x88 || whole[value + 1] != 0x77) {
      value++;
    }
    whole[value]++;

    assertTrue(failure(file, SCHEMA, ErrorCode.FILE_DAMAGED).contains("checksum"));
  }

  @Test
  void aWholeFileIsReadThoughItsLengthWasRecordedWrongly() {
    for (int error : new int[] {-9, 9}) {
      DataFile misrecorded = file.toBuilder().fileSizeBytes(whole.length + error).build();

      assertEquals("[[" + 0x1122334455667788L + "]]", fixture.text(SCHEMA, misrecorded));
    }
  }

  @Test
  void anOutageDoesNotPassForDamage() {
    fixture.text(SCHEMA, file);
    fixture.store.down = true;

    assertFalse(failure(file, SCHEMA, ErrorCode.STORE_UNAVAILABLE).contains("backup"));
  }

  @Test
  void aMissingRequiredColumnAndAColumnOfAnotherTypeAreRefused() {
    assertTrue(
        failure(file, Schema.of(Field.required(2, "name", Type.STRING)), ErrorCode.FILE_DAMAGED)
            .contains("name"));
    assertTrue(
        failure(file, Schema.of(Field.required(1, "id", Type.STRING)), ErrorCode.FILE_DAMAGED)
            .contains("id"));
  }

  @Test
  void anEncryptedFileIsRefusedByName() {
    DataFile encrypted = file.toBuilder().keyMetadata(Bytes.wrap(new byte[] {1})).build();

    assertTrue(failure(encrypted, SCHEMA, ErrorCode.UNSUPPORTED).contains("encrypt"));
  }

  private String failure(DataFile data, Schema schema, ErrorCode code) {
    SeracException error = assertThrows(SeracException.class, () -> fixture.text(schema, data));
    assertEquals(code, error.code(), error.getMessage());
    assertTrue(
        error.getMessage().contains("data file " + data.location() + " of table lakehouse.db.t"),
        error.getMessage());
    return error.getMessage();
  }
}
