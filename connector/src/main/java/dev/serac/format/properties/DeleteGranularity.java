package dev.serac.format.properties;

/** What one position delete file may span. */
public enum DeleteGranularity {
  FILE,
  PARTITION
}
