package dev.serac.format.properties;

/** How rows are shuffled before they are written. */
public enum DistributionMode {
  NONE,
  HASH,
  RANGE
}
