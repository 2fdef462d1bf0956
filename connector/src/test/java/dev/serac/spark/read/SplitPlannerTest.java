package dev.serac.spark.read;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.scan.FileTask;
import dev.serac.spark.read.file.FileRead;
import dev.serac.spark.read.split.FileSlice;
import dev.serac.spark.read.split.SplitOptions;
import dev.serac.spark.read.split.SplitPlanner;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitPlannerTest {
  private static final long MB = 1 << 20;
  private static final SplitOptions TWO_CORES = new SplitOptions(128 * MB, 10, 4 * MB, 2);

  @Test
  void aFewTinyFilesAreOneTaskToReadButAreSpreadToBeChanged() {
    List<FileTask> tasks = files(4, 1000);

    assertEquals(List.of(4), sizes(SplitPlanner.forReading(TWO_CORES, tasks).split(tasks)));
    assertEquals(List.of(2, 2), sizes(SplitPlanner.forChanging(TWO_CORES, tasks).split(tasks)));
  }

  @Test
  void filesOfNearlyEqualSizeFillTheCoresEvenly() {
    List<FileTask> tasks =
        List.of(file(0, 27 * MB), file(1, 26 * MB), file(2, 25 * MB), file(3, 26 * MB));

    assertEquals(List.of(2, 2), sizes(SplitPlanner.forReading(TWO_CORES, tasks).split(tasks)));
  }

  @Test
  void manyTinyFilesDoNotPushTheLargeOnesIntoOneTask() {
    List<FileTask> tasks =
        IntStream.range(0, 52).mapToObj(n -> file(n, n < 50 ? 1000 : 30 * MB)).toList();

    for (SplitPlanner planner :
        List.of(
            SplitPlanner.forReading(TWO_CORES, tasks),
            SplitPlanner.forChanging(TWO_CORES, tasks))) {
      assertEquals(List.of(1, 1, 27, 23), sizes(planner.split(tasks)));
    }
  }

  @Test
  void oneLargeRowGroupIsSharedBetweenTheCoresUnlessFilesStayWhole() {
    List<FileTask> tasks = files(1, 100 * MB);
    FileTask task = tasks.get(0);

    assertEquals(
        List.of(
            List.of(new FileSlice(task, 0, 50 * MB)),
            List.of(new FileSlice(task, 50 * MB, FileRead.END))),
        SplitPlanner.forReading(TWO_CORES, tasks).split(tasks));
    assertEquals(
        List.of(List.of(FileSlice.whole(task))),
        SplitPlanner.forChanging(TWO_CORES, tasks).split(tasks));
  }

  @Test
  void neighbouringRowGroupsBecomeOneSliceAndBadOffsetsLoseNoBytes() {
    FileTask task =
        ReadFixture.task(
            file(0, 400).file().toBuilder()
                .splitOffsets(List.of(4L, 100L, 50L, 200L, 300L, 999L))
                .build());

    assertEquals(
        List.of(
            List.of(new FileSlice(task, 0, 200)), List.of(new FileSlice(task, 200, FileRead.END))),
        SplitPlanner.forReading(new SplitOptions(200, 10, 0, 1), List.of(task))
            .split(List.of(task)));
  }

  private static List<Integer> sizes(List<List<FileSlice>> splits) {
    return splits.stream().map(List::size).toList();
  }

  private static List<FileTask> files(int count, long bytes) {
    return IntStream.range(0, count).mapToObj(number -> file(number, bytes)).toList();
  }

  private static FileTask file(int number, long bytes) {
    return ReadFixture.task(
        DataFile.builder(DataFile.Content.DATA, "file-" + number, FileFormat.PARQUET)
            .fileSizeBytes(bytes)
            .build());
  }
}
