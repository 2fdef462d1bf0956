package dev.serac.catalog.pointer;

import dev.serac.catalog.ObjectKind;
import dev.serac.catalog.TableName;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A store of names, each of which points at the current metadata file of a table or a view. */
public interface Pointers extends AutoCloseable {
  /**
   * A pointer's move.
   *
   * @param expected null if the name must be free
   */
  record Swap(ObjectKind kind, TableName name, @Nullable String expected, String next) {
    /** False if the swap only asserts where the pointer is. */
    public boolean moves() {
      return !next.equals(expected);
    }
  }

  Optional<String> find(ObjectKind kind, TableName name);

  /** In any order. */
  List<TableName> list(ObjectKind kind, List<String> namespace);

  /** Makes all the swaps or none, with the outcomes of {@link dev.serac.catalog.Catalog#commit}. */
  void swap(List<Swap> swaps);

  boolean drop(ObjectKind kind, TableName name);

  void rename(ObjectKind kind, TableName from, TableName to);

  @Override
  void close();
}
