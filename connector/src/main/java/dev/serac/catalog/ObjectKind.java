package dev.serac.catalog;

import dev.serac.error.SeracException;

/** What a name in a catalog stands for. */
public enum ObjectKind {
  TABLE,
  VIEW;

  public SeracException notFound(TableName name) {
    return this == TABLE ? CatalogErrors.tableNotFound(name) : CatalogErrors.viewNotFound(name);
  }

  public SeracException nameTaken(TableName name) {
    return this == TABLE ? CatalogErrors.tableExists(name) : CatalogErrors.viewExists(name);
  }
}
