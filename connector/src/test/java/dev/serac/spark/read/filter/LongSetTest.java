package dev.serac.spark.read.filter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LongSetTest {
  @Test
  void holdsExactlyItsValues() {
    Random random = new Random(1);
    for (int size : new int[] {0, 1, 2, 3, 64, 5000}) {
      for (int shift : new int[] {0, 32, 50}) {
        Set<Long> values = new HashSet<>();
        random.longs(size, -size - 1, size + 1).forEach(value -> values.add(value << shift));

        LongSet set = new LongSet(values);

        for (long value = -size - 2; value < size + 2; value++) {
          assertEquals(values.contains(value << shift), set.contains(value << shift));
        }
      }
    }
  }
}
