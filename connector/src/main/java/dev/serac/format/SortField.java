package dev.serac.format;

import java.io.Serializable;

/** One key of a sort order: a transform of the column with id {@code sourceId}. */
public record SortField(int sourceId, Transform transform, boolean ascending, boolean nullsFirst)
    implements Serializable {}
