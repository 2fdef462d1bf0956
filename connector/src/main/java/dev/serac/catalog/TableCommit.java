package dev.serac.catalog;

import dev.serac.format.Requirement;
import dev.serac.format.Update;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The updates to one table in a commit.
 *
 * <p>A catalog that swaps pointers accepts them only while the table is exactly {@code base}. One
 * that applies updates itself accepts them while the {@link #requirements} hold.
 *
 * @param base the table as the catalog gave it, or null if the updates create it
 * @param updates none for a table that was only read, and must not have changed
 */
public record TableCommit(TableName name, @Nullable Table base, List<Update> updates) {
  public TableCommit {
    updates = List.copyOf(updates);
    if (base != null && base.metadataLocation() == null) {
      throw new IllegalArgumentException("The base of a commit to " + name + " is only staged");
    }
  }

  public static TableCommit of(Table base, List<Update> updates) {
    return new TableCommit(base.name(), base, updates);
  }

  /** The updates start with those of {@link dev.serac.format.Updates#creating}. */
  public static TableCommit create(TableName name, List<Update> updates) {
    return new TableCommit(name, null, updates);
  }

  public List<Requirement> requirements() {
    return base == null ? Requirement.create() : Requirement.of(base.metadata(), updates);
  }
}
