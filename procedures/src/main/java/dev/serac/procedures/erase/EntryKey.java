package dev.serac.procedures.erase;

import dev.serac.format.DataFile;
import dev.serac.format.manifest.ManifestEntry;

/** Equal for entries, of any snapshots, that stand for the same rows or deletes. */
record EntryKey(DataFile.Key file, long dataSequenceNumber) {
  static EntryKey of(ManifestEntry entry) {
    return new EntryKey(entry.file().key(), entry.dataSequenceNumber());
  }
}
