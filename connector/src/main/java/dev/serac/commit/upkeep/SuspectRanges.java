package dev.serac.commit.upkeep;

import dev.serac.commit.upkeep.KeyRanges.Range;
import dev.serac.format.Partition;
import dev.serac.scan.FileTask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds which files of a sorted table need a closer look, while it holds only their key ranges.
 * Those are the files that ail or overlap, and the next sound file after each stretch of them,
 * which keeps the stretches apart.
 */
final class SuspectRanges {
  /** Where a file lies. Files with the same bounds share a place. */
  record Place(int specId, Partition partition, Range range) {}

  private record Part(int specId, Partition partition) {}

  private record Seen(Range range, boolean ails) {}

  private final KeyRanges key;
  private final Map<Part, List<Seen>> parts = new HashMap<>();

  SuspectRanges(KeyRanges key) {
    this.key = key;
  }

  synchronized void add(FileTask task, boolean ails) {
    parts
        .computeIfAbsent(
            new Part(task.file().specId(), task.file().partition()), part -> new ArrayList<>())
        .add(new Seen(key.rangeOf(task), ails));
  }

  Place placeOf(FileTask task) {
    return new Place(task.file().specId(), task.file().partition(), key.rangeOf(task));
  }

  synchronized Set<Place> places() {
    Set<Place> places = new HashSet<>();
    parts.forEach(
        (part, files) -> {
          boolean inStretch = false;
          for (List<Seen> cluster : key.clusters(files, Seen::range)) {
            boolean suspect = cluster.size() > 1 || cluster.get(0).ails();
            if (suspect || inStretch) {
              List<Place> taken =
                  cluster.stream()
                      .map(file -> new Place(part.specId(), part.partition(), file.range()))
                      .toList();
              // Files of one place come in any order, so only a new place can end the stretch.
              inStretch = !places.addAll(taken) || suspect;
            }
          }
        });
    return places;
  }
}
