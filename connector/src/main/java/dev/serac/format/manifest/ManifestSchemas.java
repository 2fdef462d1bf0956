package dev.serac.format.manifest;

import static dev.serac.format.manifest.ManifestFields.ADDED_FILES;
import static dev.serac.format.manifest.ManifestFields.ADDED_ROWS;
import static dev.serac.format.manifest.ManifestFields.ADDED_SNAPSHOT_ID;
import static dev.serac.format.manifest.ManifestFields.BLOCK_SIZE;
import static dev.serac.format.manifest.ManifestFields.CONTAINS_NAN;
import static dev.serac.format.manifest.ManifestFields.CONTAINS_NULL;
import static dev.serac.format.manifest.ManifestFields.CONTENT;
import static dev.serac.format.manifest.ManifestFields.CONTENT_OFFSET;
import static dev.serac.format.manifest.ManifestFields.CONTENT_SIZE;
import static dev.serac.format.manifest.ManifestFields.DATA_FILE;
import static dev.serac.format.manifest.ManifestFields.DELETED_FILES;
import static dev.serac.format.manifest.ManifestFields.DELETED_ROWS;
import static dev.serac.format.manifest.ManifestFields.EQUALITY_IDS;
import static dev.serac.format.manifest.ManifestFields.EXISTING_FILES;
import static dev.serac.format.manifest.ManifestFields.EXISTING_ROWS;
import static dev.serac.format.manifest.ManifestFields.FILE_FORMAT;
import static dev.serac.format.manifest.ManifestFields.FILE_PATH;
import static dev.serac.format.manifest.ManifestFields.FILE_SEQUENCE_NUMBER;
import static dev.serac.format.manifest.ManifestFields.FILE_SIZE;
import static dev.serac.format.manifest.ManifestFields.FIRST_ROW_ID;
import static dev.serac.format.manifest.ManifestFields.KEY_METADATA;
import static dev.serac.format.manifest.ManifestFields.LOWER_BOUND;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_CONTENT;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_FIRST_ROW_ID;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_KEY_METADATA;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_LENGTH;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_PATH;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_SEQUENCE_NUMBER;
import static dev.serac.format.manifest.ManifestFields.MIN_SEQUENCE_NUMBER;
import static dev.serac.format.manifest.ManifestFields.PARTITION;
import static dev.serac.format.manifest.ManifestFields.PARTITIONS;
import static dev.serac.format.manifest.ManifestFields.RECORD_COUNT;
import static dev.serac.format.manifest.ManifestFields.REFERENCED_DATA_FILE;
import static dev.serac.format.manifest.ManifestFields.SEQUENCE_NUMBER;
import static dev.serac.format.manifest.ManifestFields.SNAPSHOT_ID;
import static dev.serac.format.manifest.ManifestFields.SORT_ORDER_ID;
import static dev.serac.format.manifest.ManifestFields.SPEC_ID;
import static dev.serac.format.manifest.ManifestFields.SPLIT_OFFSETS;
import static dev.serac.format.manifest.ManifestFields.STATUS;
import static dev.serac.format.manifest.ManifestFields.UPPER_BOUND;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.format.avro.AvroTypes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The Avro schemas that Serac writes, as JSON. The encoders follow the order of these fields. */
final class ManifestSchemas {
  private record EntryLayout(int formatVersion, Type.Struct partitionType) {}

  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final JsonNode BOOLEAN = JSON.textNode("boolean");
  private static final JsonNode INT = JSON.textNode("int");
  private static final JsonNode LONG = JSON.textNode("long");
  private static final JsonNode STRING = JSON.textNode("string");
  private static final JsonNode BYTES = JSON.textNode("bytes");

  private static final List<String> LISTS =
      IntStream.rangeClosed(1, 3).mapToObj(version -> manifestFile(version).toString()).toList();
  private static final LoadingCache<EntryLayout, String> ENTRIES =
      CacheBuilder.newBuilder()
          .maximumSize(256)
          .build(CacheLoader.from((EntryLayout layout) -> manifestEntry(layout).toString()));

  private ManifestSchemas() {}

  static String ofList(int formatVersion) {
    return LISTS.get(formatVersion - 1);
  }

  static String ofManifest(int formatVersion, Type.Struct partitionType) {
    return ENTRIES.getUnchecked(new EntryLayout(formatVersion, partitionType));
  }

  private static JsonNode manifestFile(int version) {
    Fields fields =
        new Fields()
            .required(MANIFEST_PATH, "manifest_path", STRING)
            .required(MANIFEST_LENGTH, "manifest_length", LONG)
            .required(SPEC_ID, "partition_spec_id", INT);
    if (version >= 2) {
      fields
          .required(MANIFEST_CONTENT, "content", INT)
          .required(MANIFEST_SEQUENCE_NUMBER, "sequence_number", LONG)
          .required(MIN_SEQUENCE_NUMBER, "min_sequence_number", LONG);
    }
    JsonNode summary =
        new Fields()
            .required(CONTAINS_NULL, "contains_null", BOOLEAN)
            .optional(CONTAINS_NAN, "contains_nan", BOOLEAN)
            .optional(LOWER_BOUND, "lower_bound", BYTES)
            .optional(UPPER_BOUND, "upper_bound", BYTES)
            .record("r508");
    fields
        .required(ADDED_SNAPSHOT_ID, "added_snapshot_id", LONG)
        .add(version >= 2, ADDED_FILES, "added_files_count", INT)
        .add(version >= 2, EXISTING_FILES, "existing_files_count", INT)
        .add(version >= 2, DELETED_FILES, "deleted_files_count", INT)
        .add(version >= 2, ADDED_ROWS, "added_rows_count", LONG)
        .add(version >= 2, EXISTING_ROWS, "existing_rows_count", LONG)
        .add(version >= 2, DELETED_ROWS, "deleted_rows_count", LONG)
        .optional(PARTITIONS, "partitions", list(PARTITIONS, summary))
        .optional(MANIFEST_KEY_METADATA, "key_metadata", BYTES);
    if (version >= 3) {
      fields.optional(MANIFEST_FIRST_ROW_ID, "first_row_id", LONG);
    }
    return fields.record("manifest_file");
  }

  private static JsonNode manifestEntry(EntryLayout layout) {
    Fields fields =
        new Fields().required(STATUS, "status", INT).optional(SNAPSHOT_ID, "snapshot_id", LONG);
    if (layout.formatVersion() >= 2) {
      fields
          .optional(SEQUENCE_NUMBER, "sequence_number", LONG)
          .optional(FILE_SEQUENCE_NUMBER, "file_sequence_number", LONG);
    }
    return fields.required(DATA_FILE, "data_file", dataFile(layout)).record("manifest_entry");
  }

  private static JsonNode dataFile(EntryLayout layout) {
    int version = layout.formatVersion();
    Fields fields = new Fields();
    if (version >= 2) {
      fields.required(CONTENT, "content", INT);
    }
    fields
        .required(FILE_PATH, "file_path", STRING)
        .required(FILE_FORMAT, "file_format", STRING)
        .required(PARTITION, "partition", partition(layout.partitionType()))
        .required(RECORD_COUNT, "record_count", LONG)
        .required(FILE_SIZE, "file_size_in_bytes", LONG);
    if (version == 1) {
      fields.required(BLOCK_SIZE, "block_size_in_bytes", LONG);
    }
    for (MetricKind kind : MetricKind.values()) {
      fields.optional(kind.fieldId, kind.fieldName(), map(kind));
    }
    fields
        .optional(KEY_METADATA, "key_metadata", BYTES)
        .optional(SPLIT_OFFSETS, "split_offsets", list(SPLIT_OFFSETS, LONG));
    if (version >= 2) {
      fields.optional(EQUALITY_IDS, "equality_ids", list(EQUALITY_IDS, INT));
    }
    fields.optional(SORT_ORDER_ID, "sort_order_id", INT);
    if (version >= 3) {
      fields.optional(FIRST_ROW_ID, "first_row_id", LONG);
    }
    if (version >= 2) {
      fields.optional(REFERENCED_DATA_FILE, "referenced_data_file", STRING);
    }
    if (version >= 3) {
      fields
          .optional(CONTENT_OFFSET, "content_offset", LONG)
          .optional(CONTENT_SIZE, "content_size_in_bytes", LONG);
    }
    return fields.record("r2");
  }

  private static JsonNode partition(Type.Struct type) {
    Fields fields = new Fields();
    Set<String> taken = new HashSet<>();
    for (Field field : type.fields()) {
      fields.optional(field.id(), AvroTypes.newName(field, taken), AvroTypes.primitive(field));
    }
    return fields.record("r102");
  }

  /** The specification gives every element the id that follows its list's. */
  private static JsonNode list(int listId, JsonNode element) {
    return JSON.objectNode()
        .put("type", "array")
        .put("element-id", listId + 1)
        .set("items", element);
  }

  private static JsonNode map(MetricKind kind) {
    int valueId = kind.keyId + 1;
    JsonNode pair =
        new Fields()
            .required(kind.keyId, "key", INT)
            .required(valueId, "value", kind.isBound() ? BYTES : LONG)
            .record("k" + kind.keyId + "_v" + valueId);
    return JSON.objectNode().put("type", "array").put("logicalType", "map").set("items", pair);
  }

  private static final class Fields {
    private final ArrayNode fields = JSON.arrayNode();

    Fields required(int id, String name, JsonNode type) {
      return add(true, id, name, type);
    }

    Fields optional(int id, String name, JsonNode type) {
      return add(false, id, name, type);
    }

    Fields add(boolean required, int id, String name, JsonNode type) {
      ObjectNode field = fields.addObject().put("name", name);
      if (required) {
        field.set("type", type);
      } else {
        field.putArray("type").add("null").add(type);
        field.putNull("default");
      }
      field.put("field-id", id);
      return this;
    }

    JsonNode record(String name) {
      return JSON.objectNode().put("type", "record").put("name", name).set("fields", fields);
    }
  }
}
