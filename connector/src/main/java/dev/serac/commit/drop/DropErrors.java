package dev.serac.commit.drop;

import dev.serac.catalog.Table;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.util.List;

final class DropErrors {
  private DropErrors() {}

  static SeracException gcDisabled(String action, Table table) {
    return new SeracException(
        ErrorCode.UNSAFE,
        ("Cannot %s %s: GC is disabled (gc.enabled=false), as its files may belong to another"
                + " table. If they do not, set gc.enabled to true.")
            .formatted(action, table));
  }

  static SeracException sharedFiles(String action, Table table, Table other, String evidence) {
    return new SeracException(
        ErrorCode.UNSAFE,
        ("Cannot %s %s: the live table %s has %s, and could lose files that it needs. Drop one of"
                + " the two without PURGE first.")
            .formatted(action, table, other, evidence));
  }

  static SeracException filesLeft(Table table, List<String> locations) {
    return new SeracException(
        ErrorCode.STORE_UNAVAILABLE,
        ("The table %s was dropped, but %d of its files could not be deleted, such as %s. The log"
                + " has the causes. Delete what is left under %s yourself.")
            .formatted(table, locations.size(), locations.get(0), table.metadata().location()));
  }
}
