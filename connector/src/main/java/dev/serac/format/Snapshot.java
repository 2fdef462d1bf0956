package dev.serac.format;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table's files at one moment.
 *
 * @param operation null only in format 1, where the summary is optional
 * @param summary without {@code operation}
 * @param manifestList null only in early format 1, which names its {@code manifests} itself
 * @param otherFields JSON text of the fields that Serac does not use, kept for other engines
 */
public record Snapshot(
    long snapshotId,
    @Nullable Long parentId,
    long sequenceNumber,
    long timestampMillis,
    @Nullable Operation operation,
    Map<String, String> summary,
    @Nullable String manifestList,
    List<String> manifests,
    @Nullable Integer schemaId,
    @Nullable Long firstRowId,
    @Nullable Long addedRows,
    Map<String, String> otherFields)
    implements Serializable {

  public Snapshot {
    summary = Collections.unmodifiableMap(new LinkedHashMap<>(summary));
    manifests = List.copyOf(manifests);
  }
}
