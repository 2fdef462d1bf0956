package dev.serac.catalog;

import dev.serac.format.view.ViewMetadata;
import java.util.List;
import java.util.Optional;

/** The views of a catalog, which share their names with its tables. */
public interface Views {
  /** Sorted by name. A catalog that cannot hold views has none, and refuses only to create one. */
  List<TableName> list(List<String> namespace);

  boolean exists(TableName name);

  /** The view as it is now. */
  Optional<View> find(TableName name);

  /** Fails with {@code VIEW_ALREADY_EXISTS} if a view or a table has the name. */
  View create(TableName name, ViewMetadata view);

  /** Has the outcomes of {@link Catalog#commit}. */
  View replace(View base, ViewMetadata next);

  /** Returns whether there was one. */
  boolean drop(TableName name);

  void rename(TableName from, TableName to);
}
