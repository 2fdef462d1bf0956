package dev.serac.procedures.compaction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CurveTest {
  @Test
  void aZCurveFillsOneQuarterAfterTheOther() {
    assertEquals(
        "[0, 0] [0, 1] [1, 0] [1, 1] [0, 2]",
        String.join(
            " ", walk(Curve.ZORDER, 2, 4).stream().limit(5).map(Arrays::toString).toList()));
  }

  @Test
  void aHilbertCurveOnlyStepsToNeighbours() {
    for (int dimensions = 1; dimensions <= 3; dimensions++) {
      List<int[]> cells = walk(Curve.HILBERT, dimensions, 8);
      for (int i = 1; i < cells.size(); i++) {
        int[] from = cells.get(i - 1);
        int[] to = cells.get(i);
        assertEquals(1, IntStream.range(0, dimensions).map(d -> Math.abs(from[d] - to[d])).sum());
      }
    }
  }

  @Test
  void coordinatesSortAsTheirValues() {
    assertAscending(false, null, Long.MIN_VALUE + 1, -1, 0, 7L);
    assertAscending(false, null, Double.NEGATIVE_INFINITY, -2.5f, 0.0, 1e300, Double.NaN);
    assertAscending(false, null, false, true);
    assertAscending(true, null, "a", "ab", "z", "я");
  }

  private static void assertAscending(boolean isText, Object... values) {
    for (int i = 1; i < values.length; i++) {
      assertTrue(
          Arrays.compareUnsigned(
                  Curve.coordinate(values[i - 1], isText, 8),
                  Curve.coordinate(values[i], isText, 8))
              < 0,
          values[i - 1] + " before " + values[i]);
    }
  }

  private static List<int[]> walk(Curve curve, int dimensions, int side) {
    return IntStream.range(0, (int) Math.pow(side, dimensions))
        .mapToObj(
            n ->
                IntStream.range(0, dimensions)
                    .map(d -> n / (int) Math.pow(side, d) % side)
                    .toArray())
        .sorted(Comparator.comparing(cell -> position(curve, cell), Arrays::compareUnsigned))
        .toList();
  }

  private static byte[] position(Curve curve, int[] cell) {
    return curve.position(
        Arrays.stream(cell)
            .mapToObj(value -> Curve.coordinate(value, false, 8))
            .toArray(byte[][]::new),
        Integer.MAX_VALUE);
  }
}
