package dev.serac.format.manifest;

import static dev.serac.format.manifest.ManifestFields.ADDED_FILES;
import static dev.serac.format.manifest.ManifestFields.ADDED_ROWS;
import static dev.serac.format.manifest.ManifestFields.ADDED_SNAPSHOT_ID;
import static dev.serac.format.manifest.ManifestFields.CONTAINS_NAN;
import static dev.serac.format.manifest.ManifestFields.CONTAINS_NULL;
import static dev.serac.format.manifest.ManifestFields.DELETED_FILES;
import static dev.serac.format.manifest.ManifestFields.DELETED_ROWS;
import static dev.serac.format.manifest.ManifestFields.EXISTING_FILES;
import static dev.serac.format.manifest.ManifestFields.EXISTING_ROWS;
import static dev.serac.format.manifest.ManifestFields.LOWER_BOUND;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_CONTENT;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_FIRST_ROW_ID;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_KEY_METADATA;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_LENGTH;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_PATH;
import static dev.serac.format.manifest.ManifestFields.MANIFEST_SEQUENCE_NUMBER;
import static dev.serac.format.manifest.ManifestFields.MIN_SEQUENCE_NUMBER;
import static dev.serac.format.manifest.ManifestFields.PARTITIONS;
import static dev.serac.format.manifest.ManifestFields.SPEC_ID;
import static dev.serac.format.manifest.ManifestFields.UPPER_BOUND;

import dev.serac.format.Bytes;
import dev.serac.format.manifest.ManifestFile.Content;
import dev.serac.format.manifest.ManifestFile.Counts;
import dev.serac.format.manifest.ManifestFile.FieldSummary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes the records of a manifest list by field id. */
final class ManifestListDecoder {
  private static final List<Integer> COUNT_IDS =
      List.of(ADDED_FILES, EXISTING_FILES, DELETED_FILES, ADDED_ROWS, EXISTING_ROWS, DELETED_ROWS);

  private ManifestListDecoder() {}

  static ManifestFile read(AvroField record, AvroInput in, long snapshotId) {
    String location = null;
    Content content = Content.DATA;
    Bytes keyMetadata = null;
    List<FieldSummary> summaries = new ArrayList<>();
    Map<Integer, Long> numbers = new HashMap<>();
    for (AvroField field : record.fields()) {
      if (field.isNull(in)) {
        continue;
      }
      switch (field.id()) {
        case MANIFEST_PATH -> location = field.readString(in);
        case MANIFEST_CONTENT -> content = field.readCode(in, Content.values());
        case MANIFEST_KEY_METADATA -> keyMetadata = Bytes.wrap(field.readBytes(in));
        case PARTITIONS ->
            field.forEachItem(in, () -> summaries.add(readSummary(field.element(), in)));
        case SPEC_ID, ADDED_FILES, EXISTING_FILES, DELETED_FILES ->
            numbers.put(field.id(), (long) field.readInt(in));
        case MANIFEST_LENGTH,
            MANIFEST_SEQUENCE_NUMBER,
            MIN_SEQUENCE_NUMBER,
            ADDED_SNAPSHOT_ID,
            ADDED_ROWS,
            EXISTING_ROWS,
            DELETED_ROWS,
            MANIFEST_FIRST_ROW_ID ->
            numbers.put(field.id(), field.readLong(in));
        default -> field.skip(in);
      }
    }
    return new ManifestFile(
        record.present(location),
        record.present(numbers.get(MANIFEST_LENGTH)),
        record.present(numbers.get(SPEC_ID)).intValue(),
        content,
        numbers.getOrDefault(MANIFEST_SEQUENCE_NUMBER, 0L),
        numbers.getOrDefault(MIN_SEQUENCE_NUMBER, 0L),
        numbers.getOrDefault(ADDED_SNAPSHOT_ID, snapshotId),
        counts(numbers),
        summaries,
        keyMetadata,
        numbers.get(MANIFEST_FIRST_ROW_ID));
  }

  private static @Nullable Counts counts(Map<Integer, Long> numbers) {
    long[] n = new long[COUNT_IDS.size()];
    for (int i = 0; i < n.length; i++) {
      Long count = numbers.get(COUNT_IDS.get(i));
      if (count == null) {
        return null;
      }
      n[i] = count;
    }
    return new Counts((int) n[0], (int) n[1], (int) n[2], n[3], n[4], n[5]);
  }

  private static FieldSummary readSummary(AvroField record, AvroInput in) {
    boolean containsNull = true;
    Boolean containsNan = null;
    Bytes lower = null;
    Bytes upper = null;
    for (AvroField field : record.fields()) {
      if (field.isNull(in)) {
        continue;
      }
      switch (field.id()) {
        case CONTAINS_NULL -> containsNull = field.readBoolean(in);
        case CONTAINS_NAN -> containsNan = field.readBoolean(in);
        case LOWER_BOUND -> lower = Bytes.wrap(field.readBytes(in));
        case UPPER_BOUND -> upper = Bytes.wrap(field.readBytes(in));
        default -> field.skip(in);
      }
    }
    return new FieldSummary(containsNull, containsNan, lower, upper);
  }
}
