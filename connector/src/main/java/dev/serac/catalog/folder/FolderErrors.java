package dev.serac.catalog.folder;

import dev.serac.catalog.Folders;
import dev.serac.catalog.TableName;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.properties.TableProperties;
import java.util.List;

final class FolderErrors {
  private static final String USE_A_CATALOG =
      "Give the table a name in a JDBC, REST or Hive catalog, with CALL system.register_table.";

  private FolderErrors() {}

  static SeracException notAtomic(String folder) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        ("Cannot write to %s: a table on a file system commits by an atomic rename, which this store"
                + " does not have, so writers could undo each other's commits. Only local disks and"
                + " HDFS do. Use a JDBC, REST or Hive catalog; CALL system.register_table moves an"
                + " existing table there.")
            .formatted(folder));
  }

  static SeracException oneVersion(TableName name) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot write to %s, which is one version of a table. Give the table's folder or its name."
            .formatted(name));
  }

  static SeracException belongsToACatalog(String folder) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        ("Cannot open %s by its path: the table belongs to a catalog, which alone knows its current"
                + " version. Use its name or, to read it, the path of one of its metadata files.")
            .formatted(folder));
  }

  static SeracException notAPath(TableName name) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "This catalog names tables by their folders, and %s is none. Give one like `/data/orders`."
            .formatted(name));
  }

  static SeracException otherLocation(String folder, String location) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot set the location %s for a table on a file system, which is its folder, %s. Leave it out."
            .formatted(location, folder));
  }

  static SeracException otherMetadataPath(String folder) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot set %s for a table on a file system, whose metadata must be in %s. Leave it unset."
            .formatted(TableProperties.METADATA_PATH, folder));
  }

  static SeracException noRename(TableName name) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot rename %s: its name is its folder, which its metadata refers to. %s"
            .formatted(name, USE_A_CATALOG));
  }

  static SeracException noDrop(TableName name) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot drop %s, which is in no catalog. Delete its folder.".formatted(name));
  }

  static SeracException invalidName(List<String> levels) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        ("Cannot use the name %s, as each of its parts is a folder's here. A part has 1 to 255 bytes,"
                + " no slash, backslash or colon, and is not '.', '..' or '%s'.")
            .formatted(String.join(".", levels), Folders.DROPPED));
  }

  static SeracException insideTable(List<String> levels) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot create %s, which would lie in a table's folder. Choose another namespace."
            .formatted(String.join(".", levels)));
  }

  static SeracException isNamespace(TableName name, String folder) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot create the table %s: its folder %s holds other folders. Choose another name."
            .formatted(name, folder));
  }

  static SeracException unreadable(TableName name, SeracException cause) {
    String wayBack =
        cause.code() == ErrorCode.FILE_DAMAGED
            ? " Restore the file, or move it out of its folder to go back one version."
            : "";
    return new SeracException(
        cause.code(), "Cannot load table " + name + ". " + cause.getMessage() + wayBack, cause);
  }
}
