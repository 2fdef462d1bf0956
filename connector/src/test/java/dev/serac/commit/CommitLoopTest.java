package dev.serac.commit;

import static dev.serac.commit.TestTable.fails;
import static dev.serac.commit.TestTable.lostReply;
import static dev.serac.error.ErrorCode.COMMIT_CONFLICT;
import static dev.serac.error.ErrorCode.COMMIT_OUTCOME_UNKNOWN;
import static dev.serac.error.ErrorCode.COMMIT_REJECTED;
import static dev.serac.error.ErrorCode.TABLE_NOT_FOUND;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.commit.expiry.ExpireSnapshots;
import dev.serac.commit.refs.RefMode;
import dev.serac.commit.refs.SetTag;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Snapshot;
import dev.serac.format.Type;
import dev.serac.format.Update;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitLoopTest {
  @TempDir Path folder;
  private TestTable table;

  @AfterEach
  void close() {
    table.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aLostRaceIsRetriedWithTheSameManifest(int version) {
    table = new TestTable(folder, version);
    table.beforeNextCommit(() -> table.append(table.data("rival", 1)));

    table.append(table.data("ours", 1));

    assertEquals(List.of("ours", "rival"), table.liveNames());
    assertEquals(2, table.stored("-m0.avro").size());
    assertEquals(4, table.stored(".avro").size(), "two manifests and two lists");
  }

  @Test
  void aWarmAppendWritesThreeFilesAndReadsNone() {
    table = new TestTable(folder, 2);
    table.append(table.data("first", 1));
    DataFile second = table.data("second", 1);
    table.storeRequests.clear();

    table.append(second);

    assertEquals(List.of("write", "write", "write"), table.storeRequests);
  }

  @Test
  void aManifestThatCannotBeStoredFailsTheCommitAndLeavesNothing() {
    table = new TestTable(folder, 2);
    table.storeIsFull = true;

    fails(ErrorCode.STORE_UNAVAILABLE, () -> table.append(table.data("ours", 1)));

    assertEquals(table.stored(".metadata.json"), table.stored(""));
    assertEquals(List.of(), table.liveNames());
  }

  @Test
  void retriesAreCountedOnlyWhereTheTableSaysSo() {
    table = new TestTable(folder, 2, "commit.retry.max-wait-ms", "0");
    for (int i = 0; i < 8; i++) {
      table.script.add(
          send -> {
            throw new SeracException(COMMIT_REJECTED, "Too late.");
          });
    }
    table.append(table.data("patient", 1));

    table.commit(setting("commit.retry.num-retries", "0"));
    table.beforeNextCommit(() -> table.append(table.data("rival", 1)));
    SeracException error =
        fails(COMMIT_REJECTED, () -> table.append(table.data("hasty.parquet", 1)));

    assertTrue(error.getMessage().contains("snapshot " + table.head().snapshotId()));
    assertEquals(List.of("patient", "rival"), table.liveNames());
    assertEquals(List.of(), table.stored("hasty.parquet"));
  }

  @Test
  void aCatalogThatRefusesWithNoRivalIsNotAskedForEver() {
    table = new TestTable(folder, 2, "commit.retry.max-wait-ms", "0");
    for (int i = 0; i < 100; i++) {
      table.script.add(
          send -> {
            throw new SeracException(COMMIT_REJECTED, "Not today.");
          });
    }

    SeracException error =
        fails(ErrorCode.CATALOG_UNAVAILABLE, () -> table.append(table.data("ours", 1)));

    assertTrue(error.getMessage().endsWith("Not today."), error.getMessage());
    assertEquals(100 - 12, table.script.size());
    assertEquals(List.of(), table.stored("ours"));
  }

  @Test
  void aBadRetryPropertyDoesNotBlockItsRepair() {
    table = new TestTable(folder, 2, "commit.retry.num-retries", "many");

    Table repaired = table.commit(setting("commit.retry.num-retries", "3"));

    assertEquals("3", repaired.metadata().properties().get("commit.retry.num-retries"));
  }

  @Test
  void writersOfOneJvmNeverRace() {
    table = new TestTable(folder, 2, "commit.retry.num-retries", "0");

    IntStream.range(0, 8)
        .mapToObj(
            i ->
                CompletableFuture.runAsync(
                    () -> table.append(table.data("f" + i, 1)), work -> new Thread(work).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertEquals(8, table.liveNames().size());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aCommitWhoseReplyWasLostIsFoundInTheHistory(int version) {
    table = new TestTable(folder, version);
    table.loseNextReply(() -> table.append(table.data("later", 1)));

    table.append(table.data("ours", 1));

    assertEquals(List.of("later", "ours"), table.liveNames());
    assertEquals(2, table.load().metadata().snapshots().size());
  }

  @Test
  void aCommitThatLandsLateIsNotMadeTwice() {
    table = new TestTable(folder, 2);
    List<Supplier<List<Table>>> delayed = new ArrayList<>();
    table.script.add(
        send -> {
          delayed.add(send);
          throw lostReply();
        });
    table.beforeNextCommit(() -> delayed.get(0).get());

    Snapshot landed = table.append(table.data("ours", 1));

    assertEquals(List.of("ours"), table.liveNames());
    assertTrue(Files.exists(Path.of(landed.manifestList())));
    assertEquals(2, table.stored(".avro").size());
  }

  @Test
  void nothingIsDeletedWhileTheOutcomeIsUnknown() {
    table = new TestTable(folder, 2);
    table.loseNextReply(() -> table.unreachable = true);

    fails(COMMIT_OUTCOME_UNKNOWN, () -> table.append(table.data("ours", 1)));

    assertEquals(List.of("ours"), table.stored("ours"));
    assertEquals(2, table.stored(".avro").size());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aCommitThatMayHaveLandedAndExpiredIsNotRepeated(int version) {
    table = new TestTable(folder, version);
    table.loseNextReply(
        () -> {
          table.append(table.data("second", 1));
          table.append(table.data("third", 1));
          table.commit(new ExpireSnapshots(0, Long.MAX_VALUE, 1, Set.of()));
        });

    fails(COMMIT_OUTCOME_UNKNOWN, () -> table.append(table.data("ours", 1)));

    assertEquals(List.of("ours", "second", "third"), table.liveNames());
    assertEquals(List.of("ours"), table.stored("ours"));
  }

  @Test
  void aLostReplyToAChangeWithoutSnapshotIsResolvedByItsEffects() {
    table = new TestTable(folder, 2);
    table.append(table.data("a", 1));
    table.loseNextReply(() -> table.append(table.data("b", 1)));

    Table tagged = table.commit(new SetTag("v1", null, RefMode.CREATE, null));

    assertTrue(tagged.metadata().ref("v1").isPresent());
  }

  @Test
  void filesAreNotCommittedToAnotherTableOfTheSameName() {
    table = new TestTable(folder, 2);
    Table old = table.load();
    table.direct.dropTable(table.name);
    Staging.create(table.direct, table.name, table.initial("other", 2)).publish();
    Change append = SnapshotChange.builder().add(List.of(table.data("ours", 1))).build();

    fails(TABLE_NOT_FOUND, () -> new Committer(table.direct, table.name).commit(old, append));

    assertEquals(List.of(), table.liveNames());
  }

  @Test
  void aJobVersionLandsOnceEvenAfterItsSnapshotHasExpired() {
    table = new TestTable(folder, 2);
    JobVersion run = new JobVersion("nightly", 7);
    table.commit(SnapshotChange.builder().transaction(run).add(List.of(table.data("first", 1))));
    table.append(table.data("other", 1));
    table.commit(new ExpireSnapshots(0, Long.MAX_VALUE, 1, Set.of()));

    table.commit(SnapshotChange.builder().transaction(run).add(List.of(table.data("again", 1))));

    assertEquals(List.of("first", "other"), table.liveNames());
    assertEquals(List.of(), table.stored("again"));
  }

  @Test
  void stagedChangesAreMadeAgainOnANewerBase() {
    table = new TestTable(folder, 3);
    Staging staging = Staging.of(table.scripted, table.load());
    for (String name : List.of("one", "two")) {
      staging.commit(
          staging.latest(), SnapshotChange.builder().add(List.of(table.data(name, 1))).build());
    }
    table.append(table.data("rival", 1));
    assertEquals(List.of("rival"), table.liveNames());

    Table published = staging.publish();

    assertEquals(List.of("one", "rival", "two"), table.liveNames());
    assertEquals(30, published.metadata().nextRowId());
    assertEquals(6, table.stored(".avro").size());
  }

  @Test
  void tablesThatArePublishedTogetherFailTogether() {
    table = new TestTable(folder, 2);
    DataFile old = table.data("old", 1);
    table.append(old);
    TableName other = new TableName(List.of("db"), "other");
    Staging creation = Staging.create(table.direct, other, table.initial("other", 2));
    Staging removal = Staging.of(table.direct, table.load());
    removal.commit(removal.latest(), table.reading().replace(List.of(table.task(old))).build());
    table.commit(SnapshotChange.builder().removeMatching(Expression.TRUE));

    fails(COMMIT_CONFLICT, () -> Staging.publishAll(List.of(creation, removal)));

    assertFalse(table.direct.tableExists(other));
  }

  @Test
  void filesWrittenForANewColumnAreRefusedIfAnotherColumnTookItsId() {
    table = new TestTable(folder, 2);
    Change write = SnapshotChange.builder().add(List.of(table.data("ours", 1))).build();
    Change both = Change.all(table.load().metadata(), addColumn("price"), write);
    table.commit(addColumn("weight"));

    fails(COMMIT_CONFLICT, () -> table.commit(both));

    assertEquals(List.of(), table.stored("ours"));
  }

  private static MetadataChange addColumn(String name) {
    return base ->
        List.of(
            new Update.AddSchema(
                base.schema()
                    .plus(List.of(Field.optional(base.lastColumnId() + 1, name, Type.INT)))),
            new Update.SetCurrentSchema(Update.LAST_ADDED));
  }

  private static MetadataChange setting(String key, String value) {
    return base -> List.of(new Update.SetProperties(Map.of(key, value)));
  }
}
