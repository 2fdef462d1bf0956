package dev.serac.parquet.splice;

import java.io.Serializable;

/** Why the pages of a file, or of one of its columns, cannot be copied. */
public record Fallback(Kind kind, String detail) implements Serializable {

  /** What is left of a reason where there is room only for a number, as in Spark's metrics. */
  public enum Kind {
    TURNED_OFF("splicing is turned off"),
    NOT_PARQUET("the file or the table is not Parquet"),
    SHREDDED("a variant is shredded"),
    COLUMN_DIFFERS("a column is stored as another type"),
    COLUMN_MISSING("the file lacks a column"),
    SETTINGS_DIFFER("the table has another codec or dictionary setting"),
    UNUSUAL_LAYOUT("pages or row groups are irregular");

    private final String description;

    Kind(String description) {
      this.description = description;
    }

    public String description() {
      return description;
    }
  }
}
