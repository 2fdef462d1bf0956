package dev.serac.format.puffin;

import java.util.List;
import java.util.Map;

/** A piece of data to store in a Puffin file. The array is not copied. */
public record Blob(
    String type,
    List<Integer> fields,
    long snapshotId,
    long sequenceNumber,
    Map<String, String> properties,
    byte[] data) {
  public Blob {
    fields = List.copyOf(fields);
    properties = Map.copyOf(properties);
  }
}
