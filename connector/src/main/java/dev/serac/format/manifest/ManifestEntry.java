package dev.serac.format.manifest;

import dev.serac.format.DataFile;
import java.io.Serializable;

/**
 * A file in a manifest, with everything that it inherits from the manifest list filled in.
 *
 * @param manifestLocation where it was read, so that a commit that removes it need not search
 */
public record ManifestEntry(
    Status status,
    long snapshotId,
    long dataSequenceNumber,
    long fileSequenceNumber,
    DataFile file,
    String manifestLocation)
    implements Serializable {

  /** In place of a sequence number that only the commit will assign. */
  public static final long UNASSIGNED = -1;

  /** In the order of the codes that manifests store. */
  public enum Status {
    EXISTING,
    ADDED,
    DELETED
  }

  public boolean isLive() {
    return status != Status.DELETED;
  }
}
