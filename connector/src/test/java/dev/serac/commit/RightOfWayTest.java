package dev.serac.commit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.format.SortOrder;
import dev.serac.format.TableMetadata;
import dev.serac.format.Updates;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RightOfWayTest {
  private final TableMetadata table =
      Updates.newTable(
          2, "/tables/t", TestTable.SCHEMA, TestTable.SPEC, SortOrder.UNSORTED, Map.of());

  @Test
  void aCompactionWaitsUntilTheStatementThatLostIsDone() throws InterruptedException {
    Thread compaction = new Thread(() -> RightOfWay.giveWay(table));
    try (RightOfWay statement = new RightOfWay(table)) {
      statement.claim();
      compaction.start();
      while (compaction.isAlive() && compaction.getState() != Thread.State.TIMED_WAITING) {
        Thread.onSpinWait();
      }
      assertEquals(Thread.State.TIMED_WAITING, compaction.getState());
    }
    compaction.join();
  }

  @Test
  void aWritersOwnUpkeepEndsItsClaim() throws InterruptedException {
    new RightOfWay(table).claim();
    RightOfWay.giveWay(table);

    Thread compaction = new Thread(() -> RightOfWay.giveWay(table));
    compaction.start();
    compaction.join(30_000);

    assertEquals(Thread.State.TERMINATED, compaction.getState());
  }
}
