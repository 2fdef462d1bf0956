package dev.serac.procedures.verify;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One row of the result.
 *
 * @param snapshotId the latest snapshot that needs the file
 */
record Problem(String file, String kind, @Nullable Long snapshotId, String description)
    implements Serializable {
  /** A store that cannot be reached says nothing about the table, and fails the call instead. */
  private static final Set<ErrorCode> OF_THE_FILE =
      EnumSet.of(ErrorCode.FILE_NOT_FOUND, ErrorCode.FILE_DAMAGED, ErrorCode.LIMIT_EXCEEDED);

  /** Runs a check, which describes what is wrong or throws. */
  static Optional<Problem> of(
      String file, String kind, @Nullable Long snapshotId, Supplier<Optional<String>> check) {
    Optional<String> description;
    try {
      description = check.get();
    } catch (SeracException e) {
      if (!OF_THE_FILE.contains(e.code())) {
        throw e;
      }
      description =
          Optional.of(
              e.code() == ErrorCode.FILE_NOT_FOUND
                  ? "The file is missing."
                  : String.valueOf(e.getMessage()));
    }
    return description.map(text -> new Problem(file, kind, snapshotId, text));
  }
}
