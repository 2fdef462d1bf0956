package dev.serac.format;

import java.io.Serializable;

/** One level of a partitioning: a transform of the column with id {@code sourceId}. */
public record PartitionField(int sourceId, int fieldId, String name, Transform transform)
    implements Serializable {}
