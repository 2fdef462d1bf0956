package dev.serac.commit.upkeep;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.FileFormat;
import dev.serac.format.Metrics;
import dev.serac.format.Partition;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.scan.FileTask;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SuspectRangesTest {
  private static final KeyRanges KEY = new KeyRanges(1, Type.INT, Transform.IDENTITY);

  @Test
  void ofManySoundFilesOnlyTheOneAfterTheTroubleIsKept() {
    List<FileTask> files = new ArrayList<>();
    IntStream.range(0, 1000).forEach(i -> files.add(file("sound-" + i, 0, 10 * i, 10 * i + 9)));
    assertEquals(List.of(), kept(files, files));

    files.add(file("across", 0, 505, 515));
    files.add(file("elsewhere", 1, 5, 25));
    assertEquals(
        List.of("sound-50", "sound-51", "sound-52", "across"),
        kept(files, files).stream().map(task -> task.file().location()).toList());
  }

  @Test
  void theKeptFilesHaveTheSameStretchesOfTroubleAsAllFiles() {
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      List<FileTask> files = new ArrayList<>();
      for (int i = random.nextInt(16); i > 0; i--) {
        String name = (random.nextInt(3) == 0 ? "small-" : "sound-") + i;
        int lower = random.nextInt(20);
        FileTask task = file(name, 0, lower, lower + random.nextInt(2) * random.nextInt(4));
        files.add(
            random.nextInt(12) == 0
                ? task(task.file().toBuilder().metrics(Metrics.NONE).build())
                : task);
      }
      List<FileTask> asRead = new ArrayList<>(files);
      Collections.shuffle(asRead, random);
      assertEquals(stretches(files), stretches(kept(files, asRead)), "round " + round);
    }
  }

  private static List<FileTask> kept(List<FileTask> files, List<FileTask> asRead) {
    SuspectRanges ranges = new SuspectRanges(KEY);
    asRead.forEach(task -> ranges.add(task, ails(task)));
    Set<SuspectRanges.Place> places = ranges.places();
    return files.stream().filter(task -> places.contains(ranges.placeOf(task))).toList();
  }

  private static List<List<List<FileTask>>> stretches(List<FileTask> files) {
    List<List<List<FileTask>>> stretches = new ArrayList<>();
    stretches.add(new ArrayList<>());
    for (List<FileTask> cluster : KEY.clusters(files, KEY::rangeOf)) {
      if (cluster.size() > 1 || ails(cluster.get(0))) {
        stretches.get(stretches.size() - 1).add(cluster);
      } else {
        stretches.add(new ArrayList<>());
      }
    }
    stretches.removeIf(List::isEmpty);
    return stretches;
  }

  private static boolean ails(FileTask task) {
    return task.file().location().startsWith("small");
  }

  private static FileTask file(String name, int part, int lower, int upper) {
    ColumnMetrics bounds =
        new ColumnMetrics(
            null, 10L, 0L, null, Values.toBytes(Type.INT, lower), Values.toBytes(Type.INT, upper));
    return task(
        DataFile.builder(DataFile.Content.DATA, name, FileFormat.PARQUET)
            .partition(0, Partition.of(part))
            .recordCount(10)
            .metrics(new Metrics(Map.of(1, bounds)))
            .build());
  }

  private static FileTask task(DataFile file) {
    return new FileTask(
        new ManifestEntry(ManifestEntry.Status.ADDED, 1, 1, 1, file, "manifest"), List.of(), true);
  }
}
