package dev.serac.commit;

import static dev.serac.commit.TestTable.fails;
import static dev.serac.commit.TestTable.partIs;
import static dev.serac.error.ErrorCode.COMMIT_CONFLICT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.commit.expiry.ExpireSnapshots;
import dev.serac.commit.refs.RollbackToSnapshot;
import dev.serac.commit.snapshot.ConflictCheck;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Snapshot;
import dev.serac.format.Type;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.VectorFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConflictsTest {
  @TempDir Path folder;
  private TestTable table;
  private DataFile a;
  private DataFile b;

  @BeforeEach
  void twoFilesInTwoPartitions() {
    table = new TestTable(folder, 3);
    a = table.data("a", 1);
    b = table.data("b", 2);
    table.append(a, b);
  }

  @AfterEach
  void close() {
    table.close();
  }

  @Test
  void newRowsConflictOnlyWhereTheyMightMatch() {
    SnapshotChange.Builder elsewhere = table.reading().check(ConflictCheck.noNewRows(partIs(2)));
    SnapshotChange.Builder there = replacing(a, "a2").check(ConflictCheck.noNewRows(partIs(1)));
    Snapshot rival = table.append(table.data("c", 1));

    table.commit(elsewhere);
    SeracException error = fails(COMMIT_CONFLICT, () -> table.commit(there));

    assertTrue(error.getMessage().contains("snapshot " + rival.snapshotId()), error.getMessage());
    assertEquals(List.of(), table.stored("a2"));
  }

  @Test
  void aCompactionBringsNoNewRowsButDoesNotHideThem() {
    SnapshotChange.Builder early = table.reading().check(ConflictCheck.noNewRows(partIs(1)));
    DataFile c = table.data("c", 1);
    table.append(c);
    SnapshotChange.Builder late = table.reading().check(ConflictCheck.noNewRows(partIs(1)));
    table.commit(replacing(c, "packed").rewrite());

    table.commit(late);
    fails(COMMIT_CONFLICT, () -> table.commit(early));
  }

  @Test
  void newRowsAreSeenAfterTheirSnapshotHasExpired() {
    SnapshotChange.Builder there = table.reading().check(ConflictCheck.noNewRows(partIs(1)));
    SnapshotChange.Builder elsewhere = table.reading().check(ConflictCheck.noNewRows(partIs(2)));
    table.append(table.data("c", 1));
    table.append(table.data("d", 3));
    table.commit(new ExpireSnapshots(0, Long.MAX_VALUE, 1, Set.of()));

    fails(COMMIT_CONFLICT, () -> table.commit(there));
    table.commit(elsewhere);
  }

  @Test
  void rowsThatARollbackBringsBackAreNewRows() {
    long whole = table.head().snapshotId();
    table.commit(table.masking(a, 1));
    SnapshotChange.Builder reader = table.reading().check(ConflictCheck.noNewRows(partIs(1)));
    SnapshotChange.Builder copier = replacing(a, "a2");
    SnapshotChange.Builder masker = table.masking(a, 1, 2);
    table.commit(new RollbackToSnapshot(whole));

    Stream.of(reader, copier, masker)
        .forEach(change -> fails(COMMIT_CONFLICT, () -> table.commit(change)));
  }

  @Test
  void newDeletesConflictOnlyWhereTheyMightMatch() {
    SnapshotChange.Builder there = table.reading().check(ConflictCheck.noNewDeletes(partIs(1)));
    SnapshotChange.Builder elsewhere = table.reading().check(ConflictCheck.noNewDeletes(partIs(2)));
    table.commit(table.masking(a, 1));

    fails(COMMIT_CONFLICT, () -> table.commit(there));
    table.commit(elsewhere);
  }

  @Test
  void aFileThatWasRemovedCanBeNeitherReplacedNorMasked() {
    SnapshotChange.Builder copier = replacing(a, "a2");
    SnapshotChange.Builder masker = table.masking(a, 1);
    SnapshotChange.Builder neighbour = replacing(b, "b2");
    table.commit(replacing(a, "theirs"));
    String rival = "snapshot " + table.head().snapshotId();

    assertTrue(fails(COMMIT_CONFLICT, () -> table.commit(copier)).getMessage().contains(rival));
    fails(COMMIT_CONFLICT, () -> table.commit(masker));
    table.commit(neighbour);

    assertEquals(List.of("b2", "theirs"), table.liveNames());
  }

  @Test
  void aCopyWouldUndoNewDeletes() {
    SnapshotChange.Builder copier = replacing(a, "a2").rewrite(table.head().sequenceNumber());
    table.commit(table.masking(a, 4));

    fails(COMMIT_CONFLICT, () -> table.commit(copier));
  }

  @Test
  void onlyARewriteThatKeepsItsSequenceNumberSurvivesEqualityDeletes() {
    SnapshotChange.Builder update = replacing(a, "updated");
    SnapshotChange.Builder masker = table.masking(a, 1);
    DataFile packed = table.data("packed", 1);
    SnapshotChange.Builder compaction =
        table
            .reading()
            .replace(List.of(table.task(a)))
            .add(List.of(packed))
            .rewrite(table.head().sequenceNumber());
    table.append(
        table.file(DataFile.Content.EQUALITY_DELETES, "keys", 1).equalityIds(List.of(1)).build());

    fails(COMMIT_CONFLICT, () -> table.commit(update));
    fails(COMMIT_CONFLICT, () -> table.commit(masker));
    table.commit(compaction);

    assertEquals(1, table.task(packed).deletes().size());
  }

  @Test
  void vectorsForOtherRowsOfOneFileAreMerged() {
    table.commit(table.masking(a, 0));
    SnapshotChange.Builder ours = table.masking(a, 0, 1);
    SnapshotChange.Builder sameRow = table.masking(a, 0, 2);
    table.commit(table.masking(a, 0, 2));

    table.commit(ours);
    fails(COMMIT_CONFLICT, () -> table.commit(sameRow));

    DataFile vector = table.task(a).deletes().get(0).file();
    assertEquals(PositionSet.of(0, 1, 2), VectorFiles.read(table.direct.storage(), vector));
    assertEquals("1", table.head().summary().get("total-delete-files"));
    assertEquals(3, table.stored(".puffin").size(), "one for each commit that landed");
  }

  @Test
  void aFilterThatCutsThroughANewFileIsAConflict() {
    Expression idIsOne = Expression.In.of(Expression.Term.column(1, "id", Type.INT), List.of(1));

    fails(COMMIT_CONFLICT, () -> table.commit(table.reading().removeMatching(idIsOne)));

    assertEquals(List.of("a", "b"), table.liveNames());
  }

  private SnapshotChange.Builder replacing(DataFile old, String copy) {
    DataFile fresh = table.data(copy, (Integer) old.partition().value(0));
    return table.reading().replace(List.of(table.task(old))).add(List.of(fresh));
  }
}
