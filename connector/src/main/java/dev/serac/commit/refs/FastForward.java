package dev.serac.commit.refs;

import dev.serac.commit.MetadataChange;
import dev.serac.format.SnapshotRef;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.List;

/** Moves a branch ahead to another reference that descends from it, or makes it there. */
public record FastForward(String branch, String to) implements MetadataChange {
  @Override
  public List<Update> updatesTo(TableMetadata base) {
    long target = Refs.head(base, to).snapshotId();
    RefMode.CREATE_OR_REPLACE.proceeds(base, branch, SnapshotRef.Kind.BRANCH);
    if (base.ref(branch)
        .filter(ref -> !Refs.descendsFrom(base, target, ref.snapshotId()))
        .isPresent()) {
      throw RefErrors.diverged(branch, to);
    }
    return Refs.move(base, branch, target);
  }
}
