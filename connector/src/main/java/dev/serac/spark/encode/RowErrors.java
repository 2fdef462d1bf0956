package dev.serac.spark.encode;

import com.google.common.base.Throwables;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Field;

/** The messages of the ORC and Avro writers. */
public final class RowErrors {
  private RowErrors() {}

  /** The libraries wrap what the store and our own checks throw. Any other failure is our bug. */
  public static RuntimeException unwritable(String location, Exception failure) {
    for (Throwable link : Throwables.getCausalChain(failure)) {
      if (link instanceof SeracException known) {
        return known;
      }
    }
    return new IllegalStateException("Cannot encode " + location, failure);
  }

  public static SeracException badGzipLevel(int level) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "The compression level "
            + level
            + " is not one of gzip's. Set write.avro.compression-level to a level from 0 to 9.");
  }

  public static SeracException lastSecondOf1969(Field field) {
    return new SeracException(
        ErrorCode.INVALID_DATA,
        "Cannot write column "
            + field.name()
            + " as ORC: it has a time between 1969-12-31 23:59:59.001 and midnight, which ORC would read back one second later."
            + " Correct the value, or write Parquet.");
  }
}
