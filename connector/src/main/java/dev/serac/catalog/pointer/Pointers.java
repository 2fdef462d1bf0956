package dev.serac.catalog.pointer;

import dev.serac.catalog.ObjectKind;
import dev.serac.catalog.TableName;
import java.util.List;
import java.util.Optional;

/** A store of names, each of which points at the current metadata file of a table or a view. */
public interface Pointers extends AutoCloseable {
  Optional<String> find(ObjectKind kind, TableName name);

  /** In any order. */
  List<TableName> list(ObjectKind kind, List<String> namespace);

  /** Makes all the swaps or none, with the outcomes of {@link dev.serac.catalog.Catalog#commit}. */
  void swap(List<Swap> swaps);

  /** Whether {@link #swap} takes more than one. */
  default boolean swapsSeveral() {
    return true;
  }

  /** The name as the store keeps it. */
  default TableName canonical(TableName name) {
    return name;
  }

  /** Refuses a name that could not be stored, before any file is written for it. */
  default void checkCreatable(TableName name) {}

  boolean drop(ObjectKind kind, TableName name);

  void rename(ObjectKind kind, TableName from, TableName to);

  @Override
  void close();
}
