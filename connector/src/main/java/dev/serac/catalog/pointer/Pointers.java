package dev.serac.catalog.pointer;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.TableName;
import dev.serac.error.SeracException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A store of names, each of which points at the current metadata file of a table or a view. */
public interface Pointers extends AutoCloseable {
  enum Kind {
    TABLE,
    VIEW;

    public SeracException notFound(TableName name) {
      return this == TABLE ? CatalogErrors.tableNotFound(name) : CatalogErrors.viewNotFound(name);
    }

    public SeracException nameTaken(TableName name) {
      return this == TABLE ? CatalogErrors.tableExists(name) : CatalogErrors.viewExists(name);
    }
  }

  /**
   * A pointer's move.
   *
   * @param expected null if the name must be free
   */
  record Swap(Kind kind, TableName name, @Nullable String expected, String next) {
    /** False if the swap only asserts where the pointer is. */
    public boolean moves() {
      return !next.equals(expected);
    }
  }

  Optional<String> find(Kind kind, TableName name);

  /** In any order. */
  List<TableName> list(Kind kind, List<String> namespace);

  /** Makes all the swaps or none, with the outcomes of {@link dev.serac.catalog.Catalog#commit}. */
  void swap(List<Swap> swaps);

  boolean drop(Kind kind, TableName name);

  void rename(Kind kind, TableName from, TableName to);

  @Override
  void close();
}
