package dev.serac.format.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import dev.serac.format.ReservedFields;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * Manifests and lists with other paths in them. Each keeps its own schema and header, so the result
 * has the same length whenever it is made, and inherits what the original did.
 */
public final class MovedManifests {
  /** A delete file that was rewritten, with the new offset of each vector by its old one. */
  public record MovedFile(long sizeBytes, Map<Long, Long> contentOffsets) implements Serializable {}

  private MovedManifests() {}

  /** The lengths are those of the moved manifests, by their old locations. */
  public static byte[] list(byte[] original, UnaryOperator<String> move, Map<String, Long> lengths)
      throws IOException {
    return copy(
        original,
        manifest -> {
          String location = String.valueOf(get(manifest, ManifestFields.MANIFEST_PATH));
          put(manifest, ManifestFields.MANIFEST_PATH, move.apply(location));
          put(
              manifest,
              ManifestFields.MANIFEST_LENGTH,
              Objects.requireNonNull(lengths.get(location)));
        });
  }

  /**
   * @param keepsOrder whether {@code move} keeps the order of the paths between two of which it
   *     holds
   * @param rewritten by old location
   */
  public static byte[] manifest(
      byte[] original,
      UnaryOperator<String> move,
      Predicate<String> keepsOrder,
      Map<String, MovedFile> rewritten)
      throws IOException {
    return copy(
        original,
        entry -> {
          GenericRecord file =
              (GenericRecord) Objects.requireNonNull(get(entry, ManifestFields.DATA_FILE));
          String location = String.valueOf(get(file, ManifestFields.FILE_PATH));
          put(file, ManifestFields.FILE_PATH, move.apply(location));
          if (get(file, ManifestFields.REFERENCED_DATA_FILE) instanceof CharSequence referenced) {
            put(file, ManifestFields.REFERENCED_DATA_FILE, move.apply(referenced.toString()));
          }
          movePathBounds(file, move, keepsOrder);
          MovedFile moved = rewritten.get(location);
          boolean isLive =
              !Objects.equals(
                  get(entry, ManifestFields.STATUS), ManifestEntry.Status.DELETED.ordinal());
          if (moved != null && isLive) {
            put(file, ManifestFields.FILE_SIZE, moved.sizeBytes());
            put(file, ManifestFields.SPLIT_OFFSETS, null);
            if (get(file, ManifestFields.CONTENT_OFFSET) instanceof Long offset) {
              put(
                  file,
                  ManifestFields.CONTENT_OFFSET,
                  Objects.requireNonNull(moved.contentOffsets().get(offset)));
            }
          }
        });
  }

  /** Bounds that would no longer hold, such as truncated ones, are dropped. */
  private static void movePathBounds(
      GenericRecord file, UnaryOperator<String> move, Predicate<String> keepsOrder) {
    List<GenericRecord> bounds =
        Stream.of(MetricKind.LOWER_BOUNDS, MetricKind.UPPER_BOUNDS)
            .flatMap(kind -> pairs(file, kind).stream())
            .filter(MovedManifests::isPathBound)
            .toList();
    List<String> paths =
        bounds.stream()
            .map(pair -> UTF_8.decode(((ByteBuffer) pair.get(1)).duplicate()).toString())
            .toList();
    boolean isOneFile = paths.size() == 2 && paths.get(0).equals(paths.get(1));
    if (isOneFile || (paths.size() == 2 && paths.stream().allMatch(keepsOrder))) {
      for (int i = 0; i < bounds.size(); i++) {
        bounds.get(i).put(1, ByteBuffer.wrap(move.apply(paths.get(i)).getBytes(UTF_8)));
      }
    } else if (!bounds.isEmpty()) {
      for (MetricKind kind : List.of(MetricKind.LOWER_BOUNDS, MetricKind.UPPER_BOUNDS)) {
        put(
            file,
            kind.fieldId,
            pairs(file, kind).stream().filter(pair -> !isPathBound(pair)).toList());
      }
    }
  }

  private static List<GenericRecord> pairs(GenericRecord file, MetricKind kind) {
    return get(file, kind.fieldId) instanceof List<?> pairs
        ? pairs.stream().map(GenericRecord.class::cast).toList()
        : List.of();
  }

  private static boolean isPathBound(GenericRecord pair) {
    return ((Number) pair.get(0)).intValue() == ReservedFields.DELETE_FILE_PATH.id();
  }

  private static byte[] copy(byte[] original, Consumer<GenericRecord> change) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var in =
            new DataFileStream<GenericRecord>(
                new ByteArrayInputStream(original), new GenericDatumReader<>());
        var out = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())) {
      for (String key : in.getMetaKeys()) {
        if (!DataFileWriter.isReservedMeta(key)) {
          out.setMeta(key, in.getMeta(key));
        }
      }
      out.setCodec(CodecFactory.fromString(DataFileConstants.DEFLATE_CODEC))
          .create(in.getSchema(), bytes);
      for (GenericRecord record : in) {
        change.accept(record);
        out.append(record);
      }
    }
    return bytes.toByteArray();
  }

  private static @Nullable Object get(GenericRecord record, int fieldId) {
    Schema.Field field = field(record, fieldId);
    return field == null ? null : record.get(field.pos());
  }

  private static void put(GenericRecord record, int fieldId, @Nullable Object value) {
    Schema.Field field = field(record, fieldId);
    if (field != null) {
      record.put(field.pos(), value);
    }
  }

  private static Schema.@Nullable Field field(GenericRecord record, int fieldId) {
    return Iterables.find(
        record.getSchema().getFields(), field -> AvroField.idOf(field) == fieldId, null);
  }
}
