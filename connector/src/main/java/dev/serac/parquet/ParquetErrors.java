package dev.serac.parquet;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.parquet.column.Leaf;

/** What can go wrong with writing or copying a Parquet file. */
public final class ParquetErrors {
  private ParquetErrors() {}

  public static SeracException damaged(String location, Exception cause) {
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "The Parquet file %s is damaged: %s. Restore it from a backup, or roll the table back to a snapshot without it."
            .formatted(location, cause.getMessage()),
        cause);
  }

  static SeracException brotliMissing() {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot compress with brotli: Spark has no BrotliCodec on its class path. Add one, or set"
            + " write.parquet.compression-codec to zstd, gzip, snappy or lz4.");
  }

  static SeracException badGzipLevel(int level) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "The compression level %d is not one of gzip's. Set write.parquet.compression-level to a number from 1 to 9."
            .formatted(level));
  }

  static SeracException emptyStruct(String name) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot write %s: Parquet cannot store a struct with no fields. Add a field to it, or drop it."
            .formatted(name));
  }

  static SeracException nestedTooDeeply(String name) {
    return new SeracException(
        ErrorCode.LIMIT_EXCEEDED,
        "Cannot write %s: it is nested more than %d levels deep, where a list or a map counts as two. Flatten it."
            .formatted(name, Leaf.MAX_LEVEL));
  }
}
