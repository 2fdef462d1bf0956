package dev.serac.commit.snapshot;

import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Operation;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.scan.FileTask;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link SnapshotChange} asks for, whatever the base. Its builder explains each part.
 *
 * @param dataSequenceNumber of the added files, or null for that of the new snapshot
 */
record FileChanges(
    List<DataFile> added,
    List<FileTask> replaced,
    List<FileTask> masked,
    List<ManifestEntry> removed,
    @Nullable Expression removeMatching,
    List<ManifestEntry> spared,
    boolean replacesPartitions,
    List<ManifestFile> oldManifests,
    List<ManifestFile> newManifests,
    boolean mergesManifests,
    boolean isRewrite,
    @Nullable Long dataSequenceNumber) {

  /** What the change is meant to do, even where the base has nothing for it to remove. */
  Optional<Operation> operation() {
    if (isRewrite) {
      return Optional.of(Operation.REPLACE);
    }
    if (replacesPartitions) {
      return Optional.of(Operation.OVERWRITE);
    }
    boolean removesRows =
        removeMatching != null
            || !replaced.isEmpty()
            || !removed.isEmpty()
            || added.stream().anyMatch(file -> !file.isData());
    if (!removesRows) {
      return added.isEmpty() ? Optional.empty() : Optional.of(Operation.APPEND);
    }
    return Optional.of(
        added.stream().anyMatch(DataFile::isData) ? Operation.OVERWRITE : Operation.DELETE);
  }
}
