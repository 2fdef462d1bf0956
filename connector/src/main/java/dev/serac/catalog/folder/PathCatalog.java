package dev.serac.catalog.folder;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Namespaces;
import dev.serac.catalog.TableName;
import dev.serac.storage.FileTree;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The tables that are opened by location. A table's name is its folder or, for reading only, one of
 * its metadata files. There are no namespaces, and nothing to list.
 */
public final class PathCatalog extends FolderCatalog implements Namespaces {
  public PathCatalog(CatalogOptions options, Storage storage, Function<String, FileTree> trees) {
    super(options, storage, trees);
  }

  @Override
  Optional<String> folderOf(TableName name) {
    return Optional.of(Locations.trim(name.name()))
        .filter(path -> name.namespace().isEmpty() && path.contains("/"));
  }

  @Override
  String freeFolder(TableName name) {
    return folderOf(name).orElseThrow(() -> FolderErrors.notAPath(name));
  }

  @Override
  Optional<String> pointer(TableName name) {
    return folderOf(name).flatMap(this::pointerAt);
  }

  private Optional<String> pointerAt(String path) {
    VersionFiles versions = versions(path);
    if (VersionFiles.isMetadataFile(path)) {
      return Optional.of(path).filter(versions.tree()::exists);
    }
    Optional<String> current = versions.current();
    if (current.isEmpty() && versions.belongToACatalog()) {
      throw FolderErrors.belongsToACatalog(path);
    }
    return current;
  }

  @Override
  public void checkWritable(TableName name) {
    if (folderOf(name).filter(VersionFiles::isMetadataFile).isPresent()) {
      throw FolderErrors.oneVersion(name);
    }
    super.checkWritable(name);
  }

  @Override
  public List<TableName> listTables(List<String> namespace) {
    return List.of();
  }

  @Override
  public boolean dropTable(TableName name) {
    if (tableExists(name)) {
      throw FolderErrors.noDrop(name);
    }
    return false;
  }

  @Override
  public Namespaces namespaces() {
    return this;
  }

  @Override
  public boolean exists(List<String> namespace) {
    return namespace.isEmpty();
  }

  @Override
  public List<List<String>> list(List<String> parent) {
    return List.of();
  }

  @Override
  public Map<String, String> properties(List<String> namespace) {
    if (!exists(namespace)) {
      throw CatalogErrors.namespaceNotFound(namespace);
    }
    return Map.of();
  }

  @Override
  public void create(List<String> namespace, Map<String, String> properties) {
    throw CatalogErrors.notOffered(options(), "namespaces");
  }

  @Override
  public void alter(
      List<String> namespace, Map<String, String> updates, Collection<String> removals) {
    throw CatalogErrors.notOffered(options(), "namespaces");
  }

  @Override
  public boolean drop(List<String> namespace) {
    return false;
  }
}
