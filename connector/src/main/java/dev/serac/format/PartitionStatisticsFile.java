package dev.serac.format;

/** A file with a row of statistics for each partition of one snapshot. */
public record PartitionStatisticsFile(long snapshotId, String location, long fileSizeBytes) {}
