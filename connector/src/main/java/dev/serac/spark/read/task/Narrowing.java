package dev.serac.spark.read.task;

import dev.serac.format.puffin.PositionSet;
import dev.serac.spark.read.filter.RowFilter;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a task may leave out.
 *
 * @param filter Spark evaluates it again, so it only serves to read less
 * @param restriction nobody evaluates it later, so it is also applied to each row that is read
 * @param rowLimit how many rows are enough
 * @param positions if not null, the only ones to return
 */
public record Narrowing(
    RowFilter filter, RowFilter restriction, long rowLimit, @Nullable PositionSet positions) {}
