package dev.serac.spark.rowlevel;

import dev.serac.scan.FileTask;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The files that a statement's scan reads, numbered from the largest. */
final class ScannedFiles implements Serializable {
  private static final long serialVersionUID = 1L;

  private final List<FileTask> tasks;
  private transient volatile @Nullable Map<UTF8String, Integer> numbers;

  ScannedFiles(List<FileTask> scanned) {
    tasks =
        scanned.stream()
            .sorted(
                Comparator.comparingLong((FileTask task) -> task.file().fileSizeBytes()).reversed())
            .toList();
  }

  int count() {
    return tasks.size();
  }

  FileTask get(int number) {
    return tasks.get(number);
  }

  int numberOf(UTF8String location) {
    Map<UTF8String, Integer> known = numbers;
    if (known == null) {
      known = new HashMap<>();
      for (int number = 0; number < tasks.size(); number++) {
        if (known.put(UTF8String.fromString(get(number).file().location()), number) != null) {
          throw RowLevelErrors.fileListedTwice(get(number).file().location());
        }
      }
      numbers = known;
    }
    Integer number = known.get(location);
    if (number == null) {
      throw new IllegalStateException(
          "A changed row is from " + location + ", which was not scanned");
    }
    return number;
  }
}
