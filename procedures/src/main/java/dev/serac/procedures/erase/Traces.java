package dev.serac.procedures.erase;

import dev.serac.format.DataFile;
import dev.serac.format.Snapshot;
import java.util.List;
import java.util.Set;

/**
 * Where one version of a table holds something of the rows to erase.
 *
 * @param storedRows a row counts once for each data file that holds it
 * @param files the data and delete files that must go
 * @param snapshots those that must go, oldest first
 */
record Traces(long storedRows, Set<String> files, List<Snapshot> snapshots) {
  boolean areIn(DataFile file) {
    return files.contains(file.location());
  }
}
