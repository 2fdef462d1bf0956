package dev.serac.spark.rewrite;

import dev.serac.spark.encode.WrittenFile;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a {@link FileEditor}.
 *
 * @param replacement null if no row is left
 * @param fallbackReason why pages could not be copied, or null if they could
 */
public record EditedFile(
    @Nullable WrittenFile replacement,
    long bytesCopied,
    long bytesEncoded,
    @Nullable String fallbackReason) {}
