package dev.serac.parquet.page;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HybridTest {
  static IntStream widths() {
    return IntStream.rangeClosed(1, 31);
  }

  @ParameterizedTest
  @MethodSource("widths")
  void parquetAndWeReadWhatWeWrite(int bits) throws IOException {
    Random random = new Random(bits);
    for (int count : new int[] {0, 1, 7, 8, 9, 504, 505, 3000}) {
      long[] values = new long[count];
      for (int i = 0; i < count; i++) {
        boolean inRun = i > 0 && i / 700 % 2 == 1 && random.nextInt(20) > 0;
        values[i] = inRun ? values[i - 1] : random.nextLong(1L << bits);
      }
      byte[] encoded = new byte[(int) Hybrid.maxBytes(count, bits)];

      int end = Hybrid.write(values, count, bits, encoded, 0);

      var judge =
          new RunLengthBitPackingHybridDecoder(bits, new ByteArrayInputStream(encoded, 0, end));
      for (long value : values) {
        assertEquals(value, judge.readInt());
      }
      assertArrayEquals(values, Hybrid.read(encoded, 0, end, count, bits));
    }
  }

  @Test
  void emptyRunsEndInAnErrorAndNotInALoop() {
    assertThrows(IndexOutOfBoundsException.class, () -> Hybrid.read(new byte[40], 0, 32, 5, 1));
  }
}
