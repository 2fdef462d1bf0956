package dev.serac.format.puffin;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a Puffin footer says of one blob. The length is the stored one, after compression. */
public record BlobMetadata(
    String type,
    List<Integer> fields,
    long snapshotId,
    long sequenceNumber,
    long offset,
    long length,
    @Nullable String compressionCodec,
    Map<String, String> properties)
    implements Serializable {
  public BlobMetadata {
    fields = List.copyOf(fields);
    properties = Map.copyOf(properties);
  }
}
