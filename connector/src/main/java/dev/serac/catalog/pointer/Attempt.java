package dev.serac.catalog.pointer;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One try at a commit. Closing it deletes the files it wrote, if they certainly did not land. */
final class Attempt implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Attempt.class);

  private final Pointers pointers;
  private final Storage storage;
  private final List<Swap> swaps = new ArrayList<>();
  private final List<String> written = new ArrayList<>();
  private boolean mayHaveLanded;

  Attempt(Pointers pointers, Storage storage) {
    this.pointers = pointers;
    this.storage = storage;
  }

  void write(String location, byte[] content) {
    storage.write(location, content);
    written.add(location);
  }

  void add(Swap swap) {
    swaps.add(swap);
  }

  void commit() {
    mayHaveLanded = true;
    try {
      pointers.swap(swaps);
    } catch (SeracException e) {
      mayHaveLanded = e.code() == ErrorCode.COMMIT_OUTCOME_UNKNOWN;
      throw e;
    }
  }

  @Override
  public void close() {
    if (!mayHaveLanded) {
      deleteQuietly(storage, written);
    }
  }

  /** A failed clean-up must not be taken for the outcome of the commit. */
  static void deleteQuietly(Storage storage, Collection<String> locations) {
    try {
      if (!locations.isEmpty()) {
        storage.delete(locations);
      }
    } catch (RuntimeException e) {
      LOG.warn("Could not delete the unused metadata files {}", locations, e);
    }
  }
}
