package dev.serac.commit;

import static dev.serac.commit.TestTable.fails;
import static dev.serac.commit.TestTable.partIs;
import static dev.serac.error.ErrorCode.COMMIT_CONFLICT;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.catalog.Table;
import dev.serac.commit.expiry.ExpireSnapshots;
import dev.serac.commit.expiry.UnusedFiles;
import dev.serac.commit.refs.CherryPick;
import dev.serac.commit.refs.DropRef;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.DataFile;
import dev.serac.format.Operation;
import dev.serac.format.Snapshot;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.scan.ManifestStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotChangeTest {
  @TempDir Path folder;
  private TestTable table;

  @AfterEach
  void close() {
    table.close();
  }

  @Test
  void onlyTheManifestThatLosesAFileIsRewritten() {
    table = new TestTable(folder, 2);
    table.append(table.data("a", 1), table.data("b", 2));
    table.append(table.data("c", 3));

    table.commit(SnapshotChange.builder().removeMatching(partIs(1)));

    assertEquals(Operation.DELETE, table.head().operation());
    assertEquals(List.of("b", "c"), table.liveNames());
    assertEquals("1", table.head().summary().get("manifests-kept"));
    assertEquals("1", table.head().summary().get("manifests-replaced"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void mergedManifestsKeepEachFilesSnapshotSequenceNumberAndRowIds(int version) {
    table = new TestTable(folder, version, "commit.manifest.min-count-to-merge", "3");
    List<DataFile> files = List.of(table.data("a", 1), table.data("b", 1), table.data("c", 1));
    List<Snapshot> snapshots = files.stream().map(table::append).toList();

    assertEquals(1, new ManifestStore(table.load()).readManifests(table.head()).size());
    for (int i = 0; i < files.size(); i++) {
      ManifestEntry entry = table.task(files.get(i)).data();
      assertEquals(snapshots.get(i).snapshotId(), entry.snapshotId());
      assertEquals(snapshots.get(i).sequenceNumber(), entry.dataSequenceNumber());
      assertEquals(version == 3 ? Long.valueOf(10L * i) : null, entry.file().firstRowId());
      assertEquals(
          i == 2 ? ManifestEntry.Status.ADDED : ManifestEntry.Status.EXISTING, entry.status());
    }
    assertEquals(6, table.stored(".avro").size(), "the manifest that was merged at once is gone");
  }

  @Test
  void aDeleteFileGoesWithTheLastDataFileThatItCanApplyTo() {
    table = new TestTable(folder, 2);
    DataFile a = table.data("a", 1);
    DataFile b = table.data("b", 1);
    table.append(a, b);
    table.append(table.file(DataFile.Content.POSITION_DELETES, "wide", 1).build());
    table.append(table.data("newer", 1));

    table.commit(table.reading().replace(List.of(table.task(a))));
    assertEquals("1", table.head().summary().get("total-delete-files"));

    table.commit(table.reading().replace(List.of(table.task(b))));
    assertEquals("0", table.head().summary().get("total-delete-files"));
  }

  @Test
  void aWritersEntriesCannotFalsifyTheCounts() {
    table = new TestTable(folder, 2);

    table.commit(
        SnapshotChange.builder()
            .add(List.of(table.data("a", 1)))
            .summary("total-records", "0")
            .summary("batch", "7"));

    assertEquals("10", table.head().summary().get("total-records"));
    assertEquals("7", table.head().summary().get("batch"));
  }

  @Test
  void aCherryPickedOverwriteIsRefusedIfItsPartitionHasChanged() {
    table = new TestTable(folder, 2);
    table.append(table.data("a", 1));
    Table staged =
        table.commit(
            SnapshotChange.builder()
                .branch("plan")
                .replacePartitions()
                .add(List.of(table.data("a2", 1))));
    table.append(table.data("late", 1));

    fails(
        COMMIT_CONFLICT,
        () ->
            table.commit(
                new CherryPick(staged.metadata().head("plan").orElseThrow().snapshotId())));

    assertEquals(List.of("a", "late"), table.liveNames());
    assertEquals(List.of("a2"), table.stored("a2"));
  }

  @Test
  void expiryKeepsTheFilesThatACherryPickShares() {
    table = new TestTable(folder, 2);
    table.append(table.data("gone", 1));
    Table staged =
        table.commit(SnapshotChange.builder().branch("plan").add(List.of(table.data("picked", 2))));
    table.commit(SnapshotChange.builder().removeMatching(partIs(1)));
    table.commit(new CherryPick(staged.metadata().head("plan").orElseThrow().snapshotId()));
    Table before = table.commit(DropRef.branch("plan", false));

    Table after = table.commit(new ExpireSnapshots(0, Long.MAX_VALUE, 1, Set.of()));

    assertEquals(
        List.of(folder.resolve("t/data/gone").toString()),
        UnusedFiles.between(before, after).contentFiles().stream()
            .map(DataFile::location)
            .toList());
  }
}
