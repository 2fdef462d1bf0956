package dev.serac.commit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.format.SortOrder;
import dev.serac.format.Updates;
import dev.serac.storage.Storages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Statement and compaction share nothing but the table's folder. */
@Timeout(120)
class RightOfWayTest {
  private static final Duration LONG = Duration.ofHours(1);

  @TempDir Path folder;

  @Test
  void aCompactionWaitsUntilTheStatementThatLostIsDone() throws InterruptedException {
    Thread compaction = new Thread(() -> RightOfWay.giveWay(table()));
    try (RightOfWay statement = new RightOfWay(table())) {
      statement.claimFor(LONG);
      startAndSeeWaiting(compaction);
    }
    compaction.join();

    assertEquals(List.of(), files());
  }

  @Test
  void aClaimThatCameLaterDoesNotHoldItBack() throws InterruptedException {
    Thread compaction = new Thread(() -> RightOfWay.giveWay(table()));
    try (RightOfWay later = new RightOfWay(table())) {
      try (RightOfWay first = new RightOfWay(table())) {
        first.claimFor(LONG);
        startAndSeeWaiting(compaction);
        later.claimFor(LONG);
      }
      compaction.join();

      assertEquals(1, files().size());
    }
  }

  @Test
  void theClaimOfAProcessThatDiedRunsOutAndIsRemoved() {
    new RightOfWay(table()).claimFor(Duration.ofMillis(1));

    CompletableFuture.runAsync(() -> RightOfWay.giveWay(table()), job -> new Thread(job).start())
        .join();

    assertEquals(List.of(), files());
  }

  @Test
  void aWritersOwnUpkeepEndsItsClaim() {
    new RightOfWay(table()).claimFor(LONG);

    RightOfWay.giveWay(table());

    assertEquals(List.of(), files());
  }

  @Test
  void aClaimThatCannotBeStoredStopsNeitherSide() throws IOException {
    Path inTheWay = Files.createFile(folder.resolve("metadata"));

    try (RightOfWay statement = new RightOfWay(table())) {
      statement.claim();
      RightOfWay.giveWay(table());
    }

    assertEquals(List.of(inTheWay.toString()), files());
  }

  private static void startAndSeeWaiting(Thread compaction) {
    compaction.start();
    while (compaction.isAlive() && compaction.getState() != Thread.State.TIMED_WAITING) {
      Thread.yield();
    }
    assertTrue(compaction.isAlive());
  }

  private Table table() {
    return new Table(
        new TableName(List.of("db"), "t"),
        folder + "/metadata/0.metadata.json",
        Updates.newTable(
            2, folder.toString(), TestTable.SCHEMA, TestTable.SPEC, SortOrder.UNSORTED, Map.of()),
        Storages.local());
  }

  private List<String> files() {
    List<String> found = new ArrayList<>();
    Storages.local().list(folder.toString(), file -> found.add(file.location()));
    return found;
  }
}
