package dev.serac.storage;

import com.google.common.base.Throwables;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.SizeLimit;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.AccessControlException;

/** The messages of this package. */
public final class StorageErrors {
  private StorageErrors() {}

  /**
   * Explains a failure of any store.
   *
   * @param action a verb, such as "read"
   */
  public static SeracException failed(String action, String location, IOException failure) {
    String cannot = "Cannot " + action + " " + location + ": ";
    if (failure instanceof NoSuchFileException || failure instanceof FileNotFoundException) {
      return new SeracException(
          ErrorCode.FILE_NOT_FOUND, cannot + "the file does not exist.", failure);
    }
    if (failure instanceof FileAlreadyExistsException
        || failure instanceof org.apache.hadoop.fs.FileAlreadyExistsException) {
      return new SeracException(
          ErrorCode.FILE_ALREADY_EXISTS, cannot + "the file already exists.", failure);
    }
    if (failure instanceof AccessDeniedException || failure instanceof AccessControlException) {
      return new SeracException(
          ErrorCode.ACCESS_DENIED,
          cannot + "permission denied. Give the user who runs Spark access to it.",
          failure);
    }
    if (failure instanceof NotDirectoryException inTheWay) {
      return new SeracException(
          ErrorCode.INVALID_SETTING,
          cannot
              + inTheWay.getFile()
              + " is a file, not a folder. Move it, or choose another location.",
          failure);
    }
    if (failure instanceof UnsupportedFileSystemException) {
      return new SeracException(
          ErrorCode.INVALID_SETTING,
          cannot
              + "Hadoop has no file system for the scheme '"
              + Locations.parse(location).scheme()
              + "'. Correct the location, or add that store's Hadoop connector to Spark's class"
              + " path.",
          failure);
    }
    String remedy =
        Locations.isLocal(location)
            ? "Check that the disk is mounted and has room."
            : "Check that the store is running and can be reached from every Spark node.";
    return new SeracException(
        ErrorCode.STORE_UNAVAILABLE, cannot + reason(failure) + ". " + remedy, failure);
  }

  public static SeracException readFailed(
      String location, long position, long length, IOException failure) {
    if (!(failure instanceof EOFException)) {
      return failed("read", location, failure);
    }
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "File "
            + location
            + " is damaged: it ends before byte "
            + (position + length)
            + ", so it was cut short or replaced. Restore it, or roll the table back to a snapshot"
            + " without it.",
        failure);
  }

  /** Ranges come out of the file's own footer, so a senseless one means damage. */
  public static void checkRange(String location, long position, long length) {
    if (position < 0 || length < 0 || position + length < 0) {
      throw new SeracException(
          ErrorCode.FILE_DAMAGED,
          "File "
              + location
              + " is damaged: it has no "
              + length
              + " bytes at position "
              + position
              + ". Restore it, or roll the table back to a snapshot without it.");
    }
  }

  public static void checkFitsInMemory(String location, long lengthBytes) {
    if (lengthBytes > SizeLimit.WHOLE_FILE.bytes()) {
      throw new SeracException(
          ErrorCode.LIMIT_EXCEEDED,
          "File "
              + location
              + " has "
              + lengthBytes
              + " bytes, past the limit for a metadata file of "
              + SizeLimit.WHOLE_FILE
              + ". Check that the location names a metadata file.");
    }
  }

  public static SeracException noHardLink(String location, IOException failure) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot make the hard link "
            + location
            + ", without which a commit on this disk is not atomic: "
            + reason(failure)
            + ". Use a disk that has hard links and room, or a JDBC, REST or Hive catalog.",
        failure);
  }

  static SeracException localFileWithHost(String location, String host) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "In "
            + location
            + ", '"
            + host
            + "' stands where a host belongs. Write a local folder as"
            + " file:///folder, with three slashes, or as /folder.");
  }

  static SeracException invalidLocalPath(String location, InvalidPathException failure) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        location
            + " is not a valid local path: "
            + failure.getReason()
            + ". For letters outside ASCII, start Spark in a UTF-8 locale, such as LANG=C.UTF-8.",
        failure);
  }

  /** The innermost message, which is the one that says what happened. */
  public static String reason(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    return root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
  }
}
