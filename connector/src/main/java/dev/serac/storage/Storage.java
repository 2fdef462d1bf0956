package dev.serac.storage;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * Where a catalog's files live. It is small enough to send with every task, and safe for threads.
 *
 * <p>Locations are the text that table metadata holds, and are never URL-decoded. Every failure is
 * a {@link dev.serac.error.SeracException} that names the file; a missing file has the code {@code
 * FILE_NOT_FOUND}.
 */
public interface Storage extends Serializable {

  record Entry(String location, long lengthBytes, long modifiedMillis) implements Serializable {}

  /** A whole small file, in one request. */
  byte[] readAll(String location);

  /** Makes no request, so a missing file shows at the first read. */
  InputFile open(String location, long lengthBytes);

  /** Asks the store, in one request. */
  long length(String location);

  /**
   * A new file, with its folders. Fails with {@code FILE_ALREADY_EXISTS}, at the latest on close.
   */
  OutputFile create(String location);

  /** Creates a small file, durably and in one request. */
  default void write(String location, byte[] content) {
    OutputFile file = create(location);
    try {
      file.write(content, 0, content.length);
      file.close();
    } catch (RuntimeException failure) {
      file.abort();
      throw failure;
    }
  }

  /**
   * Deletes files, in bulk where the store can. A missing file counts as deleted.
   *
   * @return the locations that could not be deleted, whose causes are logged
   */
  List<String> delete(Collection<String> locations);

  /** Visits every file below a folder, at any depth. A missing folder has none. */
  void list(String folder, Consumer<Entry> visitor);

  /** Removes the folders below this one that hold no file. An object store has no folders. */
  default void removeEmptyFolders(String folder) {}
}
