package dev.serac.format.properties;

/** How DELETE, UPDATE and MERGE change a data file: by replacing it, or by masking its rows. */
public enum RowLevelMode {
  COPY_ON_WRITE,
  MERGE_ON_READ
}
