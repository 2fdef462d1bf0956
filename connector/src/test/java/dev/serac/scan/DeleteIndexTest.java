package dev.serac.scan;

import static dev.serac.format.DataFile.Content.DATA;
import static dev.serac.format.DataFile.Content.EQUALITY_DELETES;
import static dev.serac.format.DataFile.Content.POSITION_DELETES;
import static dev.serac.format.ReservedFields.DELETE_FILE_PATH;
import static dev.serac.scan.Fixtures.ID;
import static dev.serac.scan.Fixtures.REGION;
import static dev.serac.scan.Fixtures.bounds;
import static dev.serac.scan.Fixtures.file;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.serac.error.SeracException;
import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.Partition;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.manifest.ManifestEntry;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeleteIndexTest {
  private static final TableMetadata TABLE =
      Fixtures.table(
          3, Schema.of(ID, REGION), new PartitionField(2, 1000, "region", Transform.IDENTITY));
  private static final ManifestEntry DATA_AT_5 =
      at(5, file(DATA, "m", "north").metrics(bounds(ID, 10L, 20L)));

  @Test
  void positionDeletesApplyFromTheSameCommitOnAndEqualityDeletesAfterIt() {
    assertEquals(
        List.of("eq6", "pos5"),
        applying(
            at(4, positions("pos4")),
            at(5, positions("pos5")),
            at(5, keys("eq5")),
            at(6, keys("eq6"))));
  }

  @Test
  void onlyUnpartitionedEqualityDeletesCrossPartitions() {
    assertEquals(
        List.of("global"),
        applying(
            at(6, keys("south").partition(0, Partition.of("south"))),
            at(6, keys("global").partition(1, Partition.EMPTY)),
            at(6, positions("unpartitioned").partition(1, Partition.EMPTY))));
  }

  @Test
  void positionDeletesForOtherFilesAreLeftOut() {
    assertEquals(
        List.of("around", "bounded", "named"),
        applying(
            at(6, positions("named").referencedDataFile("m")),
            at(6, positions("other").referencedDataFile("n")),
            at(6, positions("bounded").metrics(bounds(DELETE_FILE_PATH, "m", "m"))),
            at(6, positions("around").metrics(bounds(DELETE_FILE_PATH, "a", "z"))),
            at(6, positions("below").metrics(bounds(DELETE_FILE_PATH, "a", "c")))));
  }

  @Test
  void equalityDeletesAreMatchedByTheirKeysOnly() {
    assertEquals(
        List.of("otherColumn", "touching"),
        applying(
            at(6, keys("touching").metrics(bounds(ID, 20L, 30L))),
            at(6, keys("beyond").metrics(bounds(ID, 21L, 30L))),
            at(6, keys("otherColumn").equalityIds(List.of(2)).metrics(bounds(ID, 21L, 30L)))));
  }

  @Test
  void vectorStandsForAllPositionDeletesButNotForEqualityDeletes() {
    assertEquals(
        List.of("eq", "vector"),
        applying(at(6, positions("pos")), at(6, keys("eq")), at(7, vector("vector"))));
  }

  @Test
  void twoVectorsForOneFileAreRefused() {
    assertThrows(SeracException.class, () -> applying(at(6, vector("one")), at(7, vector("two"))));
  }

  private static List<String> applying(ManifestEntry... deletes) {
    return DeleteIndex.of(TABLE, List.of(deletes)).deletesFor(DATA_AT_5).stream()
        .map(entry -> entry.file().location())
        .sorted()
        .toList();
  }

  private static DataFile.Builder positions(String location) {
    return file(POSITION_DELETES, location, "north");
  }

  private static DataFile.Builder keys(String location) {
    return file(EQUALITY_DELETES, location, "north").equalityIds(List.of(1));
  }

  private static DataFile.Builder vector(String location) {
    return DataFile.builder(POSITION_DELETES, location, FileFormat.PUFFIN)
        .partition(0, Partition.of("north"))
        .referencedDataFile("m");
  }

  private static ManifestEntry at(long sequence, DataFile.Builder file) {
    return new ManifestEntry(
        ManifestEntry.Status.ADDED, sequence, sequence, sequence, file.build(), "manifest");
  }
}
