package dev.serac.parquet.splice;

/** A file's pages cannot be reused, and its rows must be rewritten. */
public final class Unspliceable extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public Unspliceable(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
