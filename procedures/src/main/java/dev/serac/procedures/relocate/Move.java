package dev.serac.procedures.relocate;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.storage.Locations;
import dev.serac.storage.OutputFile;
import dev.serac.storage.Storage;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** Where the files under one prefix go, and where those that must be changed wait meanwhile. */
record Move(Storage storage, String source, String target, String staging) implements Serializable {
  /** Refuses a file outside the source prefix, as the copy would depend on the original. */
  String target(String location) {
    return Locations.trim(Locations.join(target, required(location)));
  }

  /** For a location that the copy only mentions, and does not need. */
  String targetIfInside(String location) {
    return relative(location).isPresent() ? target(location) : location;
  }

  String staged(String location) {
    return Locations.join(staging, required(location));
  }

  /** Replaces what an earlier call or an earlier attempt of a task has left there. */
  OutputFile create(String staged) {
    storage.delete(List.of(staged));
    return storage.create(staged);
  }

  void stage(String location, byte[] rewritten) {
    storage.delete(List.of(staged(location)));
    storage.write(staged(location), rewritten);
  }

  /**
   * Whether the prefix is spelled here as it was given, so that replacing it keeps paths in order.
   */
  boolean isSpelledAsSource(String location) {
    return location.startsWith(Locations.join(source, ""));
  }

  private Optional<String> relative(String location) {
    if (isSpelledAsSource(location)) {
      return Optional.of(location.substring(Locations.join(source, "").length()));
    }
    return Locations.contains(source, location)
        ? Optional.of(Locations.normalise(location).substring(Locations.normalise(source).length()))
        : Optional.empty();
  }

  private String required(String location) {
    return relative(location)
        .orElseThrow(
            () ->
                new SeracException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot run rewrite_table_path: the path "
                        + location
                        + " does not start with "
                        + source
                        + ". Give a source_prefix under which all of the table's files lie."));
  }
}
