package dev.serac.parquet.splice;

/** A file's pages cannot be reused, and its rows must be rewritten. */
public final class Unspliceable extends Exception {
  private static final long serialVersionUID = 1L;

  private final Fallback reason;

  public Unspliceable(Fallback.Kind kind, String detail) {
    super(detail, null, false, false);
    this.reason = new Fallback(kind, detail);
  }

  public Fallback reason() {
    return reason;
  }
}
