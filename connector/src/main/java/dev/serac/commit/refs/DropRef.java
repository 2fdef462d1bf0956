package dev.serac.commit.refs;

import dev.serac.commit.MetadataChange;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.List;

/** Drops a branch or a tag. Its snapshots stay until they expire. */
public record DropRef(String name, SnapshotRef.Kind kind, boolean ifExists)
    implements MetadataChange {
  public static DropRef branch(String name, boolean ifExists) {
    return new DropRef(name, SnapshotRef.Kind.BRANCH, ifExists);
  }

  public static DropRef tag(String name, boolean ifExists) {
    return new DropRef(name, SnapshotRef.Kind.TAG, ifExists);
  }

  @Override
  public List<Update> updatesTo(TableMetadata base) {
    if (ifExists && base.ref(name).isEmpty()) {
      return List.of();
    }
    RefMode.REPLACE.proceeds(base, name, kind);
    if (name.equals(SnapshotRef.MAIN)) {
      throw RefErrors.dropMain();
    }
    return List.of(new Update.RemoveSnapshotRef(name));
  }
}
