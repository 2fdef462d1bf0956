package dev.serac.spark.streaming;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.serac.scan.changes.Cursor;
import java.util.Optional;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.jspecify.annotations.Nullable;

/**
 * A stream's place as Spark's checkpoint keeps it. The JSON is Apache Iceberg's with more fields,
 * so that either connector resumes what the other began.
 */
final class StreamOffset extends Offset {
  /** Before the stream has chosen its first snapshot. */
  static final StreamOffset START = new StreamOffset(null, null);

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long NO_SNAPSHOT = -1;
  private static final int SHARED_VERSION = 1;

  /** Of a place among all files of a snapshot. Apache Iceberg would misread it, so must refuse. */
  private static final int WHOLE_TABLE_VERSION = 2;

  private final @Nullable Cursor cursor;
  private final @Nullable Cursor origin;

  StreamOffset(@Nullable Cursor cursor, @Nullable Cursor origin) {
    this.cursor = cursor;
    this.origin = origin;
  }

  /** Empty for {@link #START}. */
  Optional<Cursor> cursor() {
    return Optional.ofNullable(cursor);
  }

  /** In the offset that follows {@link #START}: where that batch began, in case it is run again. */
  Optional<Cursor> origin() {
    return Optional.ofNullable(origin);
  }

  static StreamOffset parse(String json) {
    try {
      JsonNode node = JSON.readTree(json);
      if (node.required("snapshot_id").asLong() == NO_SNAPSHOT) {
        return START;
      }
      return new StreamOffset(read(node), node.has("origin") ? read(node.get("origin")) : null);
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw StreamErrors.foreignOffset(json, e);
    }
  }

  @Override
  public String json() {
    if (cursor == null) {
      return write(SHARED_VERSION, NO_SNAPSHOT, -1, false).toString();
    }
    ObjectNode node = write(cursor);
    if (origin != null) {
      node.set("origin", write(origin));
    }
    return node.toString();
  }

  private static Cursor read(JsonNode node) {
    boolean wholeTable = node.required("scan_all_files").asBoolean();
    if (node.required("version").asInt() != version(wholeTable)) {
      throw new IllegalArgumentException("Unknown version " + node.get("version"));
    }
    return new Cursor(
        node.required("snapshot_id").asLong(),
        node.required("position").asInt(),
        wholeTable,
        node.path("finished").asBoolean(),
        node.path("ordinal").asInt());
  }

  private static ObjectNode write(Cursor cursor) {
    return write(
            version(cursor.wholeTable()),
            cursor.snapshotId(),
            cursor.position(),
            cursor.wholeTable())
        .put("finished", cursor.finished())
        .put("ordinal", cursor.ordinal());
  }

  private static ObjectNode write(int version, long snapshotId, int position, boolean wholeTable) {
    return JSON.createObjectNode()
        .put("version", version)
        .put("snapshot_id", snapshotId)
        .put("position", position)
        .put("scan_all_files", wholeTable);
  }

  private static int version(boolean wholeTable) {
    return wholeTable ? WHOLE_TABLE_VERSION : SHARED_VERSION;
  }
}
