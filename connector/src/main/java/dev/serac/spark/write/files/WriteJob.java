package dev.serac.spark.write.files;

import dev.serac.format.DataFile;
import dev.serac.spark.session.OpenTable;
import dev.serac.storage.Storage;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.math.NumberUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The files of one Spark job that writes to a table. Each has the job's id in its name. */
public final class WriteJob implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(WriteJob.class);

  /** In a larger table, listing would hold the error back too long; orphan removal does it. */
  private static final long MAX_FILES_TO_LIST = 100_000;

  private final Storage storage;
  private final DataLocations locations;
  private final String id = UUID.randomUUID().toString();
  private final boolean quickToList;

  public WriteJob(OpenTable table) {
    storage = table.storage();
    locations = new DataLocations(table);
    quickToList =
        table
                .snapshot()
                .map(snapshot -> NumberUtils.toLong(snapshot.summary().get("total-data-files")))
                .orElse(0L)
            <= MAX_FILES_TO_LIST;
  }

  /** Call on an executor, once for each task. */
  public TaskFiles startTask() {
    return new TaskFiles(storage, locations, id);
  }

  /**
   * Deletes what the job wrote. Never call it once a commit has been tried.
   *
   * @param reported the files of the tasks that are known to have finished; others may have
   *     finished just as the job failed
   */
  public void discard(Collection<DataFile> reported) {
    Set<String> written = new HashSet<>();
    reported.forEach(file -> written.add(file.location()));
    try {
      if (quickToList) {
        storage.list(
            locations.root(),
            entry -> {
              if (entry.location().contains(id)) {
                written.add(entry.location());
              }
            });
      }
      storage.delete(written);
    } catch (RuntimeException e) {
      LOG.warn("Could not remove the files of failed write {}; remove_orphan_files will", id, e);
    }
  }
}
