package dev.serac.storage;

import java.util.List;

/**
 * The folders and renames of one store, for a catalog that has nothing but files. It fails as
 * {@link Storage} does. After {@code STORE_UNAVAILABLE}, a change may or may not have been made.
 */
public interface FileTree {
  boolean exists(String location);

  boolean isFolder(String location);

  /** The names of the files and folders directly in a folder. A missing folder has none. */
  List<String> names(String folder);

  /** With its parents. */
  void createFolder(String folder);

  /** Whether {@link #publish} keeps its promise below this location. */
  boolean publishesAtomically(String location);

  /**
   * Gives a whole file a free name in the same folder, durably. Of several who try one name, one
   * succeeds and the others fail with {@code FILE_ALREADY_EXISTS}.
   */
  void publish(String from, String to);

  /** Renames a file over another, so that a reader finds one of the two. */
  void replace(String from, String to);

  /** In one step, to a free name in a folder that exists. */
  void moveFolder(String from, String to);

  /** Returns false, and leaves it, if the folder holds anything. */
  boolean deleteEmptyFolder(String folder);

  /** With all that it holds. */
  void deleteFolder(String folder);
}
