package dev.serac.spark.read.file;

import com.google.common.base.Throwables;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.spark.TaskKilledException;

/** Failures to read a data file or a delete file. */
public final class FileErrors {
  private static final String WAY_BACK =
      "Restore the file from a backup, or return to a snapshot that does not use it with CALL"
          + " system.rollback_to_snapshot.";

  private FileErrors() {}

  /** Gives a reader's failure the names of file and table, and a way back. */
  public static RuntimeException cannotRead(TableFiles table, DataFile file, Exception failure) {
    if (failure instanceof TaskKilledException killed) {
      return killed;
    }
    Throwable cause =
        failure instanceof UncheckedIOException io
            ? Objects.requireNonNull(io.getCause())
            : failure;
    ErrorCode code =
        cause instanceof InterruptedIOException
            ? ErrorCode.STORE_UNAVAILABLE
            : ErrorCode.FILE_DAMAGED;
    // Parquet and Spark wrap what the store throws, and an outage must not pass for damage.
    for (Throwable link : Throwables.getCausalChain(failure)) {
      if (link instanceof SeracException known) {
        cause = known;
        code = known.code();
        break;
      }
    }
    String reason =
        code == ErrorCode.FILE_NOT_FOUND
            ? "it does not exist"
            : Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    String remedy =
        switch (code) {
          case FILE_NOT_FOUND, FILE_DAMAGED -> " " + WAY_BACK;
          case UNSUPPORTED -> " Rewrite the file with the engine that wrote it.";
          default -> "";
        };
    return new SeracException(
        code,
        "Cannot read the %s %s of table %s: %s%s%s"
            .formatted(
                kind(file),
                file.location(),
                table.name(),
                reason,
                reason.endsWith(".") ? "" : ".",
                remedy),
        failure);
  }

  /** A reason for {@link #cannotRead}. */
  public static SeracException unsupported(String reason) {
    return new SeracException(ErrorCode.UNSUPPORTED, reason);
  }

  /** A reason for {@link #cannotRead}. */
  public static SeracException wrongType(Field field, Object storedType) {
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "it stores " + field.name() + ", of type " + field.type() + ", as " + storedType);
  }

  /** Throws a reason for {@link #cannotRead}. */
  public static void checkRecordCount(DataFile file, long found) {
    if (found != file.recordCount()) {
      throw new SeracException(
          ErrorCode.FILE_DAMAGED,
          "it has " + found + " rows, but the table records " + file.recordCount());
    }
  }

  static SeracException missingColumn(Field field) {
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "it is missing the required field " + field.name() + " (id " + field.id() + ")");
  }

  static SeracException unknownSpec(String table, int specId) {
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "A manifest of table "
            + table
            + " uses partition spec "
            + specId
            + ", which the table does not have. Register an earlier metadata file of the table.");
  }

  private static String kind(DataFile file) {
    if (file.isData()) {
      return "data file";
    }
    return file.isDeletionVector() ? "deletion vector in" : "delete file";
  }
}
