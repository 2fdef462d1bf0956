package dev.serac.format.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Schema;
import dev.serac.format.SizeLimit;
import dev.serac.format.properties.TableProperties;

final class JsonErrors {
  private JsonErrors() {}

  static SeracException damaged(String location, Exception cause) {
    String problem =
        cause instanceof JsonProcessingException json
            ? json.getOriginalMessage()
            : cause.getMessage();
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "The metadata file %s is damaged or cut short: %s.".formatted(location, problem),
        cause);
  }

  static SeracException pastLimit(String location, JsonProcessingException cause) {
    return new SeracException(
        ErrorCode.LIMIT_EXCEEDED,
        ("The metadata file %s is past the limit of %s, or has too many or too deeply nested values:"
                + " %s. Give Spark more memory, or expire snapshots with the engine that wrote it.")
            .formatted(location, SizeLimit.METADATA_JSON, cause.getOriginalMessage()),
        cause);
  }

  static SeracException tooLargeToWrite(String location) {
    return new SeracException(
        ErrorCode.LIMIT_EXCEEDED,
        "The metadata file %s would be past the limit of %s. CALL system.expire_snapshots first."
            .formatted(location, SizeLimit.METADATA_JSON));
  }

  static SeracException inFile(String location, SeracException refusal) {
    return new SeracException(
        refusal.code(),
        "Cannot use the metadata file " + location + ". " + refusal.getMessage(),
        refusal);
  }

  static SeracException unknownFormatVersion(int version, int newest) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Format version %d is not supported: Serac reads up to version %d. Use an engine that knows it."
            .formatted(version, newest));
  }

  static SeracException encrypted() {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Table encryption is not supported. Use an engine that has the table's keys.");
  }

  static SeracException viewAsTable() {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT, "It describes a view, not a table. Name a table's file.");
  }

  static SeracException unknownType(String name) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "The column type '%s' is not supported. Use an engine that knows it.".formatted(name));
  }

  static SeracException nestedTooDeeply() {
    return new SeracException(
        ErrorCode.LIMIT_EXCEEDED,
        "A column is nested deeper than the limit of %d levels. Flatten it with the engine that wrote it."
            .formatted(Schema.MAX_DEPTH));
  }

  static SeracException badNameMapping(IllegalArgumentException cause) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Invalid value for %s: %s. Set it to a JSON list like [{\"field-id\": 1, \"names\": [\"id\"]}]."
            .formatted(TableProperties.NAME_MAPPING.key(), cause.getMessage()),
        cause);
  }
}
