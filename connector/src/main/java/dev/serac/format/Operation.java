package dev.serac.format;

import java.util.Locale;

/** What a snapshot did. Other engines' conflict checks trust it. */
public enum Operation {
  /** Only added data files. */
  APPEND,
  /** Exchanged files without changing any row. */
  REPLACE,
  /** Added rows, and removed or masked others. */
  OVERWRITE,
  /** Only removed or masked rows. */
  DELETE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
