package dev.serac.commit;

import dev.serac.catalog.Table;

/** Where the changes to one table go: straight to the catalog, or into a staging. */
public interface TableCommitter {
  /** The table as it is now, with whatever has been staged. */
  Table latest();

  /**
   * Commits a change that was worked out from {@code base}, rebasing it if the table has moved on.
   *
   * @return the table with the change
   */
  Table commit(Table base, Change change);
}
