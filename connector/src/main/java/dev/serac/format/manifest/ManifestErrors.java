package dev.serac.format.manifest;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.PartitionField;
import dev.serac.format.SizeLimit;
import dev.serac.format.Type;
import java.math.BigDecimal;

final class ManifestErrors {
  private ManifestErrors() {}

  static SeracException damaged(String kind, String location, MalformedAvroException cause) {
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "The "
            + kind
            + " "
            + location
            + " is damaged: "
            + cause.getMessage()
            + ". Restore it from a backup, or roll the table back to a snapshot without it.",
        cause.getCause());
  }

  static SeracException blockTooLarge(String location) {
    return new SeracException(
        ErrorCode.LIMIT_EXCEEDED,
        location
            + " has an Avro block past the limit of "
            + SizeLimit.AVRO_BLOCK
            + ". If it is not damaged, rewrite the table's manifests"
            + " with the engine that wrote it.");
  }

  static SeracException tooLargeDecoded(String location) {
    return new SeracException(
        ErrorCode.LIMIT_EXCEEDED,
        location
            + " expands past the limit of "
            + SizeLimit.MANIFEST
            + ". Rewrite the table's manifests with the engine that wrote it.");
  }

  static SeracException unknownCodec(String location, String codec) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        location
            + " is compressed with the unknown Avro codec '"
            + codec
            + "'. Rewrite the table's manifests with gzip, snappy or zstd.");
  }

  static SeracException unknownFileFormat(String manifest, String location, String format) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "The manifest "
            + manifest
            + " gives the file "
            + location
            + " the format '"
            + format
            + "'. Serac reads Parquet, ORC and Avro: rewrite it with the engine that wrote it.");
  }

  static SeracException partitionValueTooLarge(BigDecimal value, Type type) {
    return new SeracException(
        ErrorCode.INVALID_DATA,
        "The partition value "
            + value
            + " does not fit its type, "
            + type
            + ". Widen the column, or truncate it to a smaller width.");
  }

  static SeracException unknownTransform(PartitionField field) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot write a manifest for the partition field "
            + field.name()
            + ", whose transform "
            + field.transform()
            + " is unknown to Serac. Change these files with an engine that knows it.");
  }
}
