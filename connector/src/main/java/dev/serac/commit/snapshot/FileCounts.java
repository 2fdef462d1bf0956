package dev.serac.commit.snapshot;

import dev.serac.format.DataFile;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts of added and removed files, rows and bytes, under the keys of a snapshot's summary. */
public final class FileCounts {
  enum Measure {
    DATA_FILES("deleted", "data-files"),
    EQUALITY_DELETE_FILES("removed", "equality-delete-files"),
    POSITION_DELETE_FILES("removed", "position-delete-files"),
    DELETE_FILES("removed", "delete-files"),
    VECTORS("removed", "dvs"),
    RECORDS("deleted", "records"),
    BYTES("removed", "files-size"),
    POSITION_DELETES("removed", "position-deletes"),
    EQUALITY_DELETES("removed", "equality-deletes");

    private final String removalVerb;
    private final String noun;

    Measure(String removalVerb, String noun) {
      this.removalVerb = removalVerb;
      this.noun = noun;
    }

    String totalKey() {
      return "total-" + noun;
    }
  }

  private final Map<Measure, Long> added = new EnumMap<>(Measure.class);
  private final Map<Measure, Long> removed = new EnumMap<>(Measure.class);

  public void add(DataFile file) {
    count(file, added);
  }

  public void remove(DataFile file) {
    count(file, removed);
  }

  long net(Measure measure) {
    return added.getOrDefault(measure, 0L) - removed.getOrDefault(measure, 0L);
  }

  /** Those that are not zero. */
  public Map<String, String> entries() {
    Map<String, String> entries = new LinkedHashMap<>();
    for (Measure measure : Measure.values()) {
      entries.put("added-" + measure.noun, added.getOrDefault(measure, 0L).toString());
      entries.put(
          measure.removalVerb + "-" + measure.noun, removed.getOrDefault(measure, 0L).toString());
    }
    entries.values().removeIf("0"::equals);
    return entries;
  }

  /** The totals of a snapshot, if all of its files were added here. */
  public Map<String, String> totals() {
    Map<String, String> totals = new LinkedHashMap<>();
    for (Measure measure :
        EnumSet.complementOf(
            EnumSet.of(
                Measure.EQUALITY_DELETE_FILES, Measure.POSITION_DELETE_FILES, Measure.VECTORS))) {
      totals.put(measure.totalKey(), Long.toString(net(measure)));
    }
    return totals;
  }

  private static void count(DataFile file, Map<Measure, Long> counts) {
    // Vectors share a file, so each counts only its own part.
    Long vectorBytes = file.isDeletionVector() ? file.contentSizeBytes() : null;
    counts.merge(
        Measure.BYTES, vectorBytes == null ? file.fileSizeBytes() : vectorBytes, Long::sum);
    Measure files =
        switch (file.content()) {
          case DATA -> Measure.DATA_FILES;
          case POSITION_DELETES ->
              file.isDeletionVector() ? Measure.VECTORS : Measure.POSITION_DELETE_FILES;
          case EQUALITY_DELETES -> Measure.EQUALITY_DELETE_FILES;
        };
    Measure rows =
        switch (file.content()) {
          case DATA -> Measure.RECORDS;
          case POSITION_DELETES -> Measure.POSITION_DELETES;
          case EQUALITY_DELETES -> Measure.EQUALITY_DELETES;
        };
    counts.merge(files, 1L, Long::sum);
    counts.merge(rows, file.recordCount(), Long::sum);
    if (!file.isData()) {
      counts.merge(Measure.DELETE_FILES, 1L, Long::sum);
    }
  }
}
