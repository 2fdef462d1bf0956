package dev.serac.procedures.erase;

import dev.serac.catalog.Table;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.util.List;

final class EraseErrors {
  private EraseErrors() {}

  static SeracException unusableCondition(String flaw) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Cannot run erase_rows: the condition %s. Give a deterministic condition on the table's own columns."
            .formatted(flaw));
  }

  static SeracException borrowedFile(Table table, String file) {
    return new SeracException(
        ErrorCode.UNSAFE,
        ("Cannot erase rows of %s: they are in %s, which lies outside its folders and may be"
                + " shared with another table. Nothing was changed. Copy the other rows to a new"
                + " table, and delete the file where it belongs.")
            .formatted(table, file));
  }

  static SeracException lentFile(Table table, Table other, String file) {
    return new SeracException(
        ErrorCode.UNSAFE,
        ("Cannot erase rows of %s: its file %s is shared with the table %s. Nothing was changed."
                + " Drop that table without PURGE, and run erase_rows again.")
            .formatted(table, file, other));
  }

  static SeracException columnsChanged(Table table) {
    return new SeracException(
        ErrorCode.COMMIT_CONFLICT,
        "Cannot erase rows of %s: its columns were changed meanwhile. Run erase_rows again."
            .formatted(table));
  }

  static SeracException replaced(Table table) {
    return new SeracException(
        ErrorCode.TABLE_NOT_FOUND,
        ("The erasure in %s is not finished: another table has taken its name. Run erase_rows"
                + " again, with the name that the table has now.")
            .formatted(table));
  }

  static SeracException notDeleted(Table table, List<String> files) {
    return new SeracException(
        ErrorCode.STORE_UNAVAILABLE,
        ("The erasure in %s is not finished: %d files could not be deleted, such as %s. The log"
                + " says why. Run erase_rows again to finish it.")
            .formatted(table, files.size(), files.get(0)));
  }
}
