package dev.serac.commit;

import dev.serac.catalog.Table;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import java.util.List;

/** A change that is a pure function of the table's metadata. */
@FunctionalInterface
public interface MetadataChange extends Change {
  /** Empty if there is nothing to do. Throws if the change cannot be made to this base. */
  List<Update> updatesTo(TableMetadata base);

  @Override
  default Proposal proposeOn(Table base, Workspace workspace) {
    return Proposal.of(updatesTo(base.metadata()));
  }
}
