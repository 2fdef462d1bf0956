package dev.serac.commit.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.commit.simulation.Actor.Outcome;
import dev.serac.commit.simulation.Statement.Check;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Interleaves writers, compactions and expiries over a store and a catalog that fail, and checks
 * each history against a serial model. {@code -Dserac.simulation.histories} sets how many, and
 * {@code -Dserac.simulation.first-seed} where they start.
 */
class SimulationTest {
  private static final int HISTORIES = Integer.getInteger("serac.simulation.histories", 400);
  private static final long FIRST_SEED = Long.getLong("serac.simulation.first-seed", 0);
  private static final Pattern WRONG_ROWS =
      Pattern.compile("fits no serial order|which was gone|misread|the model never had");

  @Test
  void everyHistoryMatchesTheSerialModel() {
    Map<Outcome, Integer> outcomes = new EnumMap<>(Outcome.class);
    for (long seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) {
      new History(seed, null).run().actors.forEach(a -> outcomes.merge(a.outcome, 1, Integer::sum));
    }

    System.out.println(HISTORIES + " histories, whose actors ended " + outcomes);
    assertEquals(EnumSet.allOf(Outcome.class), outcomes.keySet(), "Too few to meet every outcome");
  }

  @ParameterizedTest
  @EnumSource
  void aConflictCheckThatIsLeftOutIsCaught(Check check) {
    AssertionError caught =
        assertThrows(
            AssertionError.class,
            () -> LongStream.range(0, 2000).forEach(seed -> new History(seed, check).run()));

    assertTrue(WRONG_ROWS.matcher(caught.getMessage()).find(), caught.getMessage());
  }

  @Test
  void aSeedFixesItsHistory() {
    for (long seed = 0; seed < 25; seed++) {
      assertEquals(
          new History(seed, null).run().world.trace, new History(seed, null).run().world.trace);
    }
  }
}
