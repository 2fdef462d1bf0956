package dev.serac.format;

import static dev.serac.format.SampleTables.LATER;
import static dev.serac.format.SampleTables.SCHEMA;
import static dev.serac.format.SampleTables.append;
import static dev.serac.format.SampleTables.withSnapshots;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.TableMetadata.SnapshotLogEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UpdatesTest {
  @Test
  void creatingUpdatesRebuildTheTable() {
    TableMetadata table = SampleTables.empty(3, "/lake/t/");

    assertEquals("/lake/t", table.location());
    assertEquals(table, Updates.apply(null, Updates.creating(table), table.lastUpdatedMillis()));
  }

  @Test
  void snapshotsAdvanceSequenceNumbersAndRowIds() {
    TableMetadata table = withSnapshots(3, 2);

    assertEquals(2, table.lastSequenceNumber());
    assertEquals(20, table.nextRowId());
    assertEquals(LATER + 2, table.lastUpdatedMillis());
  }

  @Test
  void aSnapshotMadeForAnOlderBaseIsRejected() {
    List<Update> stale = append(withSnapshots(2, 1), 7);

    assertFails(ErrorCode.COMMIT_REJECTED, withSnapshots(2, 2), stale.get(0));
  }

  @Test
  void onlyTheLastSnapshotOfOneCommitIsLogged() {
    TableMetadata base = withSnapshots(2, 0);
    List<Update> both = new ArrayList<>(append(base, 1));
    both.addAll(append(withSnapshots(2, 1), 2));

    assertEquals(
        List.of(new SnapshotLogEntry(LATER + 2, 2)), Updates.apply(base, both, 0).snapshotLog());
  }

  @Test
  void theLogNeverGoesBackInTime() {
    Update rollback = new Update.SetSnapshotRef(SnapshotRef.MAIN, SnapshotRef.branch(1));

    assertEquals(
        new SnapshotLogEntry(LATER + 2, 1),
        apply(withSnapshots(2, 2), rollback).snapshotLog().get(2));
  }

  @Test
  void aRemovedSnapshotTakesItsTagItsStatisticsAndAllEarlierHistory() {
    TableMetadata tagged =
        apply(
            withSnapshots(2, 3),
            new Update.SetSnapshotRef("audit", SnapshotRef.tag(2)),
            new Update.SetPartitionStatistics(new PartitionStatisticsFile(2, "/stats", 1)));

    TableMetadata table = apply(tagged, new Update.RemoveSnapshots(List.of(2L)));

    assertEquals(Set.of(SnapshotRef.MAIN), table.refs().keySet());
    assertEquals(List.of(), table.partitionStatistics());
    assertEquals(List.of(new SnapshotLogEntry(LATER + 3, 3)), table.snapshotLog());
  }

  @Test
  void anEarlierSchemaGetsItsIdBackButColumnIdsAreNotReused() {
    Update use = new Update.SetCurrentSchema(Update.LAST_ADDED);
    Schema wider = SCHEMA.plus(List.of(Field.optional(3, "age", Type.INT)));
    TableMetadata widened = apply(withSnapshots(2, 0), new Update.AddSchema(wider), use);

    TableMetadata narrowed = apply(widened, new Update.AddSchema(SCHEMA.withSchemaId(2)), use);

    assertEquals(1, widened.currentSchemaId());
    assertEquals(0, narrowed.currentSchemaId());
    assertEquals(3, narrowed.lastColumnId());
  }

  @Test
  void aTableThatWasBornSortedCanBecomeUnsorted() {
    SortOrder byId = new SortOrder(1, List.of(new SortField(1, Transform.IDENTITY, true, true)));
    TableMetadata sorted =
        Updates.newTable(2, "/t", SCHEMA, PartitionSpec.UNPARTITIONED, byId, Map.of());

    TableMetadata table =
        apply(
            sorted,
            new Update.AddSortOrder(new SortOrder(2, List.of())),
            new Update.SetDefaultSortOrder(Update.LAST_ADDED));

    assertEquals(SortOrder.UNSORTED, table.sortOrder());
  }

  @Test
  void whatReadersWouldRefuseIsNotCommitted() {
    TableMetadata table = withSnapshots(2, 1);
    Type deep = Type.INT;
    for (int level = 0; level < Schema.MAX_DEPTH; level++) {
      deep = new Type.ListOf(10 + level, false, deep);
    }

    assertFails(ErrorCode.INVALID_CHANGE, table, new Update.UpgradeFormatVersion(1));
    assertFails(ErrorCode.UNSUPPORTED, table, new Update.UpgradeFormatVersion(4));
    assertFails(
        ErrorCode.SNAPSHOT_NOT_FOUND, table, new Update.SetSnapshotRef("b", SnapshotRef.branch(9)));
    assertFails(
        ErrorCode.INVALID_CHANGE,
        table,
        new Update.AddSchema(Schema.of(Field.optional(3, "v", Type.VARIANT))));
    assertFails(
        ErrorCode.LIMIT_EXCEEDED,
        table,
        new Update.AddSchema(Schema.of(Field.optional(3, "d", deep))));
  }

  @Test
  void anAppendRequiresTheSameTableAndAnUnmovedBranch() {
    TableMetadata base = withSnapshots(2, 1);

    assertEquals(
        List.of(
            new Requirement.AssertTableUuid(base.tableUuid()),
            new Requirement.AssertRefSnapshotId("main", 1L)),
        Requirement.of(base, append(base, 2)));
  }

  private static TableMetadata apply(TableMetadata base, Update... updates) {
    return Updates.apply(base, List.of(updates), 0);
  }

  private static void assertFails(ErrorCode code, TableMetadata base, Update update) {
    assertEquals(code, assertThrows(SeracException.class, () -> apply(base, update)).code());
  }
}
