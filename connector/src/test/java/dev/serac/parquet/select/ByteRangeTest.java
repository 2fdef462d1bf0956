package dev.serac.parquet.select;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class ByteRangeTest {
  private static final long MB = 1 << 20;

  @Test
  void rangesThatFitOneRequestShareIt() {
    assertEquals(
        List.of(new ByteRange(4, 7 * MB)),
        ByteRange.coalesce(List.of(new ByteRange(6 * MB, 7 * MB), new ByteRange(4, 10))));
  }

  @Test
  void wideGapsAreLeftOutAndLongRangesAreCut() {
    assertEquals(
        List.of(
            new ByteRange(0, MB), new ByteRange(10 * MB, 18 * MB), new ByteRange(18 * MB, 20 * MB)),
        ByteRange.coalesce(
            List.of(
                new ByteRange(0, 10),
                new ByteRange(MB - 10, MB),
                new ByteRange(10 * MB, 20 * MB))));
  }
}
