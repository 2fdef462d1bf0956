package dev.serac.scan;

import static dev.serac.format.DataFile.Content.DATA;
import static dev.serac.format.DataFile.Content.EQUALITY_DELETES;
import static dev.serac.scan.Fixtures.ID;
import static dev.serac.scan.Fixtures.REGION;
import static dev.serac.scan.Fixtures.bounds;
import static dev.serac.scan.Fixtures.file;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.expression.Expression.Comparison;
import dev.serac.expression.Expression.Operator;
import dev.serac.expression.Expression.Term;
import dev.serac.expression.FileMatcher;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Operation;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.Transform;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestLists;
import dev.serac.format.manifest.ManifestWriter;
import dev.serac.storage.Storages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableScanTest {
  private static final List<PartitionField> BY_REGION =
      List.of(new PartitionField(2, 1000, "region", Transform.IDENTITY));

  @TempDir Path folder;
  private final List<Snapshot> history = new ArrayList<>();
  private List<ManifestFile> manifests = List.of();

  @Test
  void manifestOutsideTheFilterIsNotOpened() throws IOException {
    commit(
        Operation.APPEND,
        List.of(data("a", "north", 0), data("b", "east", 0), data("c", "east", 10)));
    commit(Operation.APPEND, List.of(data("d", "south", 0)));
    Files.delete(folder.resolve("m2.avro"));

    ScanPlan plan = TableScan.of(table()).filter(is(REGION, Operator.EQUAL, "east")).plan();

    assertEquals(List.of("b", "c"), locations(plan));
    assertEquals("1 of 2+", plan.counts().describePartitions());
    assertEquals("2 of 4", plan.counts().describeDataFiles());
    assertTrue(plan.tasks().stream().allMatch(FileTask::allRowsMatch));
  }

  @Test
  void partitionInTwoManifestsCountsOnce() {
    commit(Operation.APPEND, List.of(data("a", "north", 0), data("b", "east", 0)));
    commit(Operation.APPEND, List.of(data("c", "north", 50)));

    ScanPlan plan = TableScan.of(table()).filter(is(ID, Operator.EQUAL, 55L)).plan();

    assertEquals("1 of 2", plan.counts().describePartitions());
  }

  @Test
  void secondScanReadsNothing() throws IOException {
    commit(Operation.APPEND, List.of(data("a", "north", 0), data("b", "north", 10)));
    TableScan.of(table()).plan();
    Files.delete(folder.resolve("m1.avro"));
    Files.delete(folder.resolve("list1.avro"));

    assertEquals(
        List.of("b"), locations(TableScan.of(table()).filter(is(ID, Operator.EQUAL, 12L)).plan()));
  }

  @Test
  void missingManifestNamesFileAndTable() throws IOException {
    for (String region : List.of("north", "east", "south")) {
      commit(Operation.APPEND, List.of(data(region, region, 0)));
    }
    Files.delete(folder.resolve("m2.avro"));

    SeracException error = assertThrows(SeracException.class, () -> TableScan.of(table()).plan());

    assertEquals(ErrorCode.FILE_NOT_FOUND, error.code());
    assertTrue(error.getMessage().contains("m2.avro") && error.getMessage().contains("db.t"));
  }

  @Test
  void taskKeepsDeletesThatOnlyHitRowsOutsideTheFilter() {
    commit(Operation.APPEND, List.of(data("a", "north", 0)));
    commit(
        Operation.DELETE,
        List.of(
            file(EQUALITY_DELETES, "eq", "north")
                .equalityIds(List.of(1))
                .metrics(bounds(ID, 8L, 8L))
                .build()));

    ScanPlan plan = TableScan.of(table()).filter(is(ID, Operator.EQUAL, 1L)).plan();

    assertEquals(1, plan.tasks().get(0).deletes().size());
    assertEquals(1, plan.counts().totalDeleteFiles());
  }

  @Test
  void deletesAreDecodedOnceAndFilteredForEachPlan() {
    commit(Operation.APPEND, List.of(data("a", "north", 0), data("b", "east", 0)));
    commit(
        Operation.DELETE,
        Stream.of("north", "east")
            .map(region -> file(EQUALITY_DELETES, region, region).equalityIds(List.of(1)).build())
            .toList());

    ScanPlan north = TableScan.of(table()).filter(is(REGION, Operator.EQUAL, "north")).plan();
    ScanPlan all = TableScan.of(table()).plan();

    assertSame(north.tasks().get(0).deletes().get(0), all.tasks().get(0).deletes().get(0));
    assertEquals("east", all.tasks().get(1).deletes().get(0).file().location());
  }

  @Test
  void planOfSomeTasksIsTheWholePlanWithoutTheOthers() {
    Random random = new Random(5);
    for (int manifest = 0; manifest < 5; manifest++) {
      commit(
          Operation.APPEND,
          random.longs(40).mapToObj(id -> data("f" + id, "r" + id % 3, id / 2)).toList());
    }
    Predicate<FileTask> kept = task -> task.file().location().hashCode() % 3 == 0;

    assertEquals(
        TableScan.of(table()).plan().tasks().stream().filter(kept).toList(),
        TableScan.of(table()).planOnly(kept).tasks());
  }

  @Test
  void indexFindsWhatMatchingEachFileFinds() {
    Random random = new Random(4);
    List<DataFile> files = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      String region = random.nextInt(200) == 0 ? null : "r" + i / 100;
      files.add(
          random.nextInt(300) == 0
              ? file(DATA, "f" + i, region).build()
              : data("f" + i, region, 5L * i + random.nextInt(90)));
    }
    commit(Operation.APPEND, files);

    for (int round = 0; round < 200; round++) {
      Expression id = is(ID, Operator.values()[random.nextInt(6)], (long) random.nextInt(5000));
      Expression region =
          round % 5 == 0
              ? new Expression.IsNull(Term.column(2, "region", REGION.type()), false)
              : is(REGION, Operator.values()[random.nextInt(6)], "r" + random.nextInt(10));
      Expression filter = random.nextBoolean() ? id.and(region) : id.or(region);
      FileMatcher matcher = new FileMatcher(table().metadata(), filter);

      assertEquals(
          files.stream().filter(matcher::mightMatch).map(DataFile::location).toList(),
          locations(TableScan.of(table()).filter(filter).plan()),
          filter.toString());
    }
  }

  @Test
  void appendsBetweenPassesOverOtherOperations() {
    commit(Operation.APPEND, List.of(data("a", "north", 0)));
    commit(Operation.APPEND, List.of(data("b", "north", 0)));
    commit(Operation.REPLACE, List.of(data("c", "north", 0)));
    commit(Operation.APPEND, List.of(data("d", "north", 0)));
    TableScan scan = TableScan.of(table());

    assertEquals(List.of("b", "d"), locations(scan.appendsBetween(1L, 4).plan()));
    assertEquals(List.of("a", "b"), locations(scan.appendsBetween(null, 3).plan()));
    assertEquals(List.of(), locations(scan.appendsBetween(4L, 4).plan()));
    assertThrows(SeracException.class, () -> scan.appendsBetween(4L, 2));
  }

  @Test
  void appendsBetweenMayStartAtAnExpiredParentButNotSpanAGap() {
    for (String name : List.of("a", "b", "c")) {
      commit(Operation.APPEND, List.of(data(name, "north", 0)));
    }
    history.remove(1);

    assertEquals(List.of("c"), locations(TableScan.of(table()).appendsBetween(2L, 3).plan()));
    assertThrows(SeracException.class, () -> TableScan.of(table()).appendsBetween(1L, 3));
  }

  @Test
  void earlySnapshotWithoutAListIsPlanned() {
    commit(Operation.APPEND, List.of(data("a", "north", 0), data("b", "east", 0)));
    Snapshot early =
        new Snapshot(
            1,
            null,
            0,
            1,
            null,
            Map.of(),
            null,
            List.of(manifests.get(0).location()),
            null,
            null,
            null,
            Map.of());

    ScanPlan plan =
        TableScan.of(table()).at(early).filter(is(REGION, Operator.EQUAL, "east")).plan();

    assertEquals(List.of("b"), locations(plan));
    assertEquals("1 of 2", plan.counts().describeDataFiles());
  }

  /** Writes past the store's cache, as another engine would. */
  private void commit(Operation operation, List<DataFile> files) {
    long id = history.size() + 1;
    ManifestFile.Content content =
        files.get(0).isData() ? ManifestFile.Content.DATA : ManifestFile.Content.DELETES;
    ManifestWriter writer = new ManifestWriter(table().metadata(), 0, content, id);
    files.forEach(writer::added);
    ManifestWriter.Written written = writer.finish(folder + "/m" + id + ".avro");
    Storages.local().write(written.manifest().location(), written.bytes());
    List<ManifestFile> all = new ArrayList<>(manifests);
    all.add(written.manifest());
    manifests = ManifestLists.assign(all, id, null).manifests();
    Snapshot snapshot = Fixtures.snapshot(id, operation, folder + "/list" + id + ".avro", Map.of());
    Storages.local().write(snapshot.manifestList(), ManifestLists.write(2, snapshot, manifests));
    history.add(snapshot);
  }

  private Table table() {
    return new Table(
        new TableName(List.of("db"), "t"),
        null,
        Fixtures.table(2, Schema.of(ID, REGION), BY_REGION, history),
        Storages.local());
  }

  private static DataFile data(String location, String region, long firstId) {
    return file(DATA, location, region).metrics(bounds(ID, firstId, firstId + 9)).build();
  }

  private static Expression is(Field column, Operator operator, Object value) {
    return new Comparison(Term.column(column.id(), column.name(), column.type()), operator, value);
  }

  private static List<String> locations(ScanPlan plan) {
    return plan.tasks().stream().map(task -> task.file().location()).toList();
  }
}
