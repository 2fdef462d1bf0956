package dev.serac.spark.metadata;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;

final class MetadataErrors {
  private MetadataErrors() {}

  static SeracException coversAllSnapshots(String name) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot select snapshot in table "
            + name
            + ", which covers all snapshots."
            + " Leave the version out, or use the metadata table of the same name without all_.");
  }
}
