package dev.serac.spark.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.error.SeracException;
import dev.serac.scan.changes.Cursor;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamOffsetTest {
  @Test
  void anOffsetKeepsItsPlaceAndItsOrigin() {
    Cursor place = new Cursor(Long.MAX_VALUE, 3, false, true, 2);
    Cursor origin = new Cursor(7, 0, true, false, 0);

    StreamOffset read = StreamOffset.parse(new StreamOffset(place, origin).json());

    assertEquals(Optional.of(place), read.cursor());
    assertEquals(Optional.of(origin), read.origin());
  }

  @Test
  void anOffsetOfApacheIcebergIsNotKnownToHaveFinishedItsSnapshot() {
    String json = "{\"version\":1,\"snapshot_id\":42,\"position\":2,\"scan_all_files\":false}";

    assertEquals(
        Optional.of(new Cursor(42, 2, false, false, 0)), StreamOffset.parse(json).cursor());
  }

  @Test
  void theStartIsWrittenAsApacheIcebergWritesIt() {
    String json = "{\"version\":1,\"snapshot_id\":-1,\"position\":-1,\"scan_all_files\":false}";

    assertEquals(json, StreamOffset.START.json());
    assertEquals(Optional.empty(), StreamOffset.parse(json).cursor());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"logOffset\":3}",
        "{\"version\":1,\"snapshot_id\":4",
        "{\"version\":9,\"snapshot_id\":4,\"position\":0,\"scan_all_files\":false}",
        "{\"version\":1,\"snapshot_id\":4,\"position\":0,\"scan_all_files\":true}",
        "{\"version\":1,\"snapshot_id\":4,\"position\":-2,\"scan_all_files\":false}"
      })
  void anOffsetThatWeDoNotUnderstandIsRefusedWithTheWayToRestart(String json) {
    SeracException error = assertThrows(SeracException.class, () -> StreamOffset.parse(json));

    assertTrue(error.getMessage().contains("new checkpointLocation"));
  }
}
