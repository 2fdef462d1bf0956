package dev.serac.procedures.erase;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.serac.catalog.Table;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.procedures.orphans.KnownFiles;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The list of the files that an erasure has to delete. A table property names it from the commit
 * that drops the history until they are gone.
 */
record Journal(String property, String location) {
  /** The one character that no path has. */
  private static final String SEPARATOR = "\0";

  static Journal in(TableMetadata table, UUID erasure) {
    return new Journal(
        KnownFiles.ERASURE_RECORD_PREFIX + erasure,
        Locations.join(table.metadataFolder(), "erasure-" + UUID.randomUUID() + ".list"));
  }

  static List<Journal> pendingIn(TableMetadata table) {
    return Maps.filterKeys(
            table.properties(), key -> key.startsWith(KnownFiles.ERASURE_RECORD_PREFIX))
        .entrySet()
        .stream()
        .map(property -> new Journal(property.getKey(), property.getValue()))
        .toList();
  }

  /** Returns the update that makes it known. */
  Update write(Table table, Collection<String> files) {
    table.storage().write(location, String.join(SEPARATOR, files).getBytes(UTF_8));
    return new Update.SetProperties(Map.of(property, location));
  }

  /** Empty if the list is gone, which it is only after its files. */
  List<String> read(Storage storage) {
    try {
      String text = new String(storage.readAll(location), UTF_8);
      return Splitter.on(SEPARATOR).omitEmptyStrings().splitToList(text);
    } catch (SeracException failure) {
      if (failure.code() == ErrorCode.FILE_NOT_FOUND) {
        return List.of();
      }
      throw failure;
    }
  }
}
