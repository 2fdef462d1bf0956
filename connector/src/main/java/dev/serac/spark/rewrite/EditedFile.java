package dev.serac.spark.rewrite;

import dev.serac.spark.encode.WrittenFile;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a {@link FileEditor}.
 *
 * @param replacement null if no row is left
 */
public record EditedFile(@Nullable WrittenFile replacement, SpliceCost cost) {}
