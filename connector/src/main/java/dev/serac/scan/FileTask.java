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

  public DataFile file() {
    return data.file();
  }
}
