package dev.serac.commit;

import dev.serac.catalog.Table;
import dev.serac.format.TableMetadata;
import java.util.List;

/**
 * Something that can be committed to a table. After a lost race it is asked again, with the new
 * base. A change that reads and writes no files is a {@link MetadataChange}.
 */
public interface Change {
  /**
   * What this change does to {@code base}. Throws if it cannot be made there.
   *
   * @param workspace the same for every attempt
   */
  Proposal proposeOn(Table base, Workspace workspace);

  /** Files written for this change beforehand, to be deleted if it is certain not to land. */
  default List<String> ownedFiles() {
    return List.of();
  }

  /**
   * Two changes that land together or not at all: a new schema or spec, and a write whose files
   * were made for what {@code first} turns {@code base} into.
   */
  static Change all(TableMetadata base, MetadataChange first, Change second) {
    TableMetadata evolved = Sequence.applied(base, first.updatesTo(base));
    return new Sequence(List.of(first, new SameLayout(evolved), second));
  }
}
