package dev.serac.parquet.splice;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.parquet.column.BinaryVector;
import dev.serac.parquet.column.ColumnBuffer;
import dev.serac.parquet.column.ColumnBuffer.Cursor;
import dev.serac.parquet.column.Leaf;
import java.util.List;
import java.util.Random;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;

class HeldRowsTest {
  private static final Leaf ELEMENTS =
      Leaf.of(
          MessageTypeParser.parseMessageType(
                  "message m { optional group a { repeated group b { optional binary c; } } }")
              .getColumns()
              .get(0));

  @Test
  void rowsComeOutAsFromOneBufferWhileNoArrayGrowsWithThem() {
    Random random = new Random(1);
    ColumnBuffer tail = ELEMENTS.newBuffer();
    HeldRows held = new HeldRows(tail);
    for (int round = 0; round < 20; round++) {
      ColumnBuffer plain = ELEMENTS.newBuffer();
      int rows = 1 + random.nextInt(10_000);
      for (int row = 0; row < rows; row++) {
        addRow(random, List.of(tail, plain));
        if (random.nextInt(16) == 0) {
          assertEquals(plain.rawBytes() + 4L * plain.entries(), held.settle());
        }
      }
      assertFalse(held.isEmpty());
      assertTrue(tail.heapBytes() < 512 << 10, tail.heapBytes() + " bytes");

      Cursor expected = plain.cursor();
      for (int left = rows; left > 0; ) {
        int count = random.nextInt(Math.min(left, 1 << random.nextInt(13)) + 1);
        ColumnBuffer taken = held.take(count);
        assertEquals(count, taken.rows());
        Cursor actual = taken.cursor();
        for (int row = 0; row < count; row++) {
          assertTrue(actual.sameRow(expected), "round " + round);
          actual.skip(1);
          expected.skip(1);
        }
        left -= count;
      }
      held.clear();
      assertTrue(held.isEmpty());
    }
  }

  /** A null list, an empty one, or one of values and nulls. */
  private static void addRow(Random random, List<ColumnBuffer> buffers) {
    int elements = random.nextInt(6) - 1;
    if (elements <= 0) {
      buffers.forEach(buffer -> buffer.addNull(elements + 1));
    }
    for (int element = 0; element < elements; element++) {
      byte[] value = new byte[random.nextInt(300)];
      random.nextBytes(value);
      for (ColumnBuffer buffer : buffers) {
        buffer.repeat(element == 0 ? 0 : 1);
        if (value.length % 5 == 1) {
          buffer.addNull(2);
        } else {
          ((BinaryVector) buffer.values()).add(value);
        }
      }
    }
  }
}
