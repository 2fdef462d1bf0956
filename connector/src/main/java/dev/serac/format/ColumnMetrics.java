package dev.serac.format;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest says of one column of one file. Null means that it does not say.
 *
 * @param valueCount nulls and NaNs included
 * @param lowerBound in {@link Values#toBytes} form; bounds leave out null and NaN, and those of
 *     strings and binaries may be truncated
 */
public record ColumnMetrics(
    @Nullable Long sizeBytes,
    @Nullable Long valueCount,
    @Nullable Long nullCount,
    @Nullable Long nanCount,
    @Nullable Bytes lowerBound,
    @Nullable Bytes upperBound)
    implements Serializable {

  public static final ColumnMetrics UNKNOWN = new ColumnMetrics(null, null, null, null, null, null);
}
