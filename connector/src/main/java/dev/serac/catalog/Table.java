package dev.serac.catalog;

import dev.serac.format.TableMetadata;
import dev.serac.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, and the way to its files.
 *
 * @param metadataLocation null while the version is only staged
 */
public record Table(
    TableName name, @Nullable String metadataLocation, TableMetadata metadata, Storage storage) {

  @Override
  public String toString() {
    return name.toString();
  }
}
