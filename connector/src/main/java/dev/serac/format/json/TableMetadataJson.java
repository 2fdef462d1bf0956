package dev.serac.format.json;

import dev.serac.format.TableMetadata;

/** A table's metadata file. */
public final class TableMetadataJson {
  private TableMetadataJson() {}

  /** Reads plain or gzipped content. The location is only for errors. */
  public static TableMetadata read(String location, byte[] content) {
    return MetadataDocument.read(location, content, TableMetadataReader::read);
  }

  /** The content for a file at this location: gzipped if it ends in {@code .gz.metadata.json}. */
  public static byte[] write(String location, TableMetadata table) {
    return MetadataDocument.write(location, out -> TableMetadataWriter.write(table, out));
  }
}
