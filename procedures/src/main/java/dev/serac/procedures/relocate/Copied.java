package dev.serac.procedures.relocate;

import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import java.io.Serializable;
import java.util.Set;

/** What an earlier copy, up to some version of the table, already has. */
record Copied(Set<Long> snapshotIds, long lastSequenceNumber) implements Serializable {
  static final Copied NOTHING = new Copied(Set.of(), 0);

  static Copied upTo(TableMetadata version) {
    return new Copied(Set.copyOf(version.snapshots().keySet()), version.lastSequenceNumber());
  }

  boolean has(ManifestFile manifest) {
    return has(manifest.addedSnapshotId(), manifest.sequenceNumber());
  }

  boolean has(ManifestEntry entry) {
    return has(entry.snapshotId(), entry.fileSequenceNumber());
  }

  /** Format 1 has no sequence numbers: there, files of expired snapshots are listed again. */
  private boolean has(long snapshotId, long sequenceNumber) {
    return snapshotIds.contains(snapshotId)
        || (sequenceNumber > 0 && sequenceNumber <= lastSequenceNumber);
  }
}
