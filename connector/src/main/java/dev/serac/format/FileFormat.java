package dev.serac.format;

import java.util.Locale;

/** The format of a data or delete file. Puffin holds deletion vectors only. */
public enum FileFormat {
  PARQUET,
  ORC,
  AVRO,
  PUFFIN;

  /** The end of a file's name, with its dot. */
  public String extension() {
    return "." + name().toLowerCase(Locale.ROOT);
  }
}
