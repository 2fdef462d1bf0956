package dev.serac.catalog.folder;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.TableName;
import dev.serac.catalog.View;
import dev.serac.catalog.Views;
import dev.serac.format.view.ViewMetadata;
import java.util.List;
import java.util.Optional;

/** The specification gives views no layout on a file system. */
record NoViews(CatalogOptions options) implements Views {
  @Override
  public List<TableName> list(List<String> namespace) {
    return List.of();
  }

  @Override
  public boolean exists(TableName name) {
    return false;
  }

  @Override
  public Optional<View> find(TableName name) {
    return Optional.empty();
  }

  @Override
  public View create(TableName name, ViewMetadata view) {
    throw CatalogErrors.notOffered(options, "views");
  }

  @Override
  public View replace(View base, ViewMetadata next) {
    throw CatalogErrors.viewNotFound(base.name());
  }

  @Override
  public boolean drop(TableName name) {
    return false;
  }

  @Override
  public void rename(TableName from, TableName to) {
    throw CatalogErrors.viewNotFound(from);
  }
}
