package dev.serac.spark;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.TableCommitter;

/**
 * Tells Spark's caches of each commit. Spark does so only after the writes that it knows as such.
 */
record RecachingCommitter(String catalogName, TableCommitter delegate) implements TableCommitter {
  @Override
  public Table latest() {
    return delegate.latest();
  }

  @Override
  public Table commit(Table base, Change change) {
    Table committed = delegate.commit(base, change);
    SparkCaches.refresh(catalogName, committed);
    return committed;
  }
}
