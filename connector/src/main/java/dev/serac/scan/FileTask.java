package dev.serac.scan;

import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;
import java.io.Serializable;
import java.util.List;

/**
 * A data file that a scan must read, with the delete files that apply to it. The data file has only
 * the metrics that the scan was asked to keep.
 *
 * @param allRowsMatch whether metadata proves that every row matches the scan's filter
 */
public record FileTask(ManifestEntry data, List<ManifestEntry> deletes, boolean allRowsMatch)
    implements Serializable {

  public FileTask {
    deletes = List.copyOf(deletes);
  }

  /** As far as metadata tells: equality deletes, and deletes that span files, are not counted. */
  public long liveRecordCount() {
    long masked =
        deletes.stream()
            .map(ManifestEntry::file)
            .filter(file -> DeleteIndex.referencedDataFile(file).isPresent())
            .mapToLong(DataFile::recordCount)
            .sum();
    return Math.max(0, file().recordCount() - masked);
  }

  public DataFile file() {
    return data.file();
  }
}
