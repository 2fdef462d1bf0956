package dev.serac.spark.read.split;

/**
 * How a scan is shared out.
 *
 * @param lookback how many splits are open at a time, to take a slice that fits
 * @param parallelism the number of tasks that a small scan should still have; 1 turns that off
 */
public record SplitOptions(long targetBytes, int lookback, long openFileBytes, int parallelism) {}
