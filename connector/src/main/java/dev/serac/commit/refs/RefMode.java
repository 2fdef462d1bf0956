package dev.serac.commit.refs;

import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import java.util.Optional;

/** What a statement does with a name, depending on whether it is taken. */
public enum RefMode {
  CREATE,
  CREATE_IF_NOT_EXISTS,
  REPLACE,
  CREATE_OR_REPLACE;

  /** Whether there is a reference to set. Throws where the statement may not run. */
  boolean proceeds(TableMetadata table, String name, SnapshotRef.Kind kind) {
    if (name.isBlank()) {
      throw RefErrors.blankName(kind);
    }
    Optional<SnapshotRef> existing = table.ref(name);
    if (existing.isEmpty()) {
      if (this == REPLACE) {
        throw RefErrors.notFound(table, name, RefErrors.word(kind));
      }
      return true;
    }
    if (this == CREATE) {
      throw RefErrors.alreadyExists(name, existing.get().kind());
    }
    if (this != CREATE_IF_NOT_EXISTS && existing.get().kind() != kind) {
      throw RefErrors.otherKind(name, existing.get().kind(), kind);
    }
    return this != CREATE_IF_NOT_EXISTS;
  }
}
