package dev.serac.catalog.folder;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Folders;
import dev.serac.catalog.Namespaces;
import dev.serac.storage.FileTree;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A tree of folders, each of which is a namespace unless it is a table or lies in one. */
record Warehouse(CatalogOptions options, Storage storage, FileTree tree, String root)
    implements Namespaces {
  /** Spark gives every namespace an owner, which here is the folder's. */
  private static final String OWNER = "owner";

  private static final int MAX_NAME_BYTES = 255;

  /** Empty if a level could not be the name of one folder. */
  Optional<String> folderOf(List<String> levels) {
    boolean valid =
        levels.stream().allMatch(Warehouse::isFolderName)
            && !Folders.DROPPED.equals(Iterables.getFirst(levels, ""));
    return valid
        ? Optional.of(Locations.join(root, levels.toArray(String[]::new)))
        : Optional.empty();
  }

  /** The folder for a new table or namespace. */
  String newFolder(List<String> levels) {
    String folder = folderOf(levels).orElseThrow(() -> FolderErrors.invalidName(levels));
    if (!levels.isEmpty() && isInTable(levels.subList(0, levels.size() - 1))) {
      throw FolderErrors.insideTable(levels);
    }
    return folder;
  }

  /** Sorted. */
  List<String> tables(List<String> namespace) {
    return children(namespace).filter(this::isTable).map(Iterables::getLast).toList();
  }

  /** The folders in a folder, sorted, each with all its levels. */
  Stream<List<String>> children(List<String> parent) {
    return folderOf(parent).map(tree::names).orElse(List.of()).stream()
        .sorted()
        .map(name -> Stream.concat(parent.stream(), Stream.of(name)).toList())
        .filter(levels -> folderOf(levels).filter(tree::isFolder).isPresent());
  }

  void require(List<String> namespace) {
    if (!exists(namespace)) {
      throw CatalogErrors.namespaceNotFound(namespace);
    }
  }

  @Override
  public boolean exists(List<String> namespace) {
    return namespace.isEmpty()
        || (folderOf(namespace).filter(tree::isFolder).isPresent() && !isInTable(namespace));
  }

  @Override
  public List<List<String>> list(List<String> parent) {
    require(parent);
    return children(parent).filter(child -> !isTable(child)).toList();
  }

  @Override
  public Map<String, String> properties(List<String> namespace) {
    require(namespace);
    return Map.of(LOCATION, folderOf(namespace).orElseThrow());
  }

  @Override
  public void create(List<String> namespace, Map<String, String> properties) {
    refuseProperties(properties.keySet());
    String folder = newFolder(namespace);
    if (tree.exists(folder)) {
      throw CatalogErrors.namespaceExists(namespace);
    }
    if (!tree.publishesAtomically(folder)) {
      throw FolderErrors.notAtomic(folder);
    }
    tree.createFolder(folder);
  }

  @Override
  public void alter(
      List<String> namespace, Map<String, String> updates, Collection<String> removals) {
    require(namespace);
    refuseProperties(updates.keySet());
  }

  @Override
  public boolean drop(List<String> namespace) {
    if (namespace.isEmpty() || !exists(namespace)) {
      return false;
    }
    if (!tree.deleteEmptyFolder(folderOf(namespace).orElseThrow())) {
      throw CatalogErrors.namespaceNotEmpty(namespace);
    }
    return true;
  }

  private void refuseProperties(Set<String> keys) {
    if (!Set.of(OWNER).containsAll(keys)) {
      throw CatalogErrors.notOffered(options, "properties, comments or locations of namespaces");
    }
  }

  private boolean isTable(List<String> levels) {
    return folderOf(levels)
        .flatMap(folder -> new VersionFiles(storage, tree, folder).current())
        .isPresent();
  }

  private boolean isInTable(List<String> levels) {
    return IntStream.rangeClosed(1, levels.size()).anyMatch(n -> isTable(levels.subList(0, n)));
  }

  private static boolean isFolderName(String name) {
    return !name.matches("\\.{0,2}")
        && CharMatcher.anyOf("/\\:\0").matchesNoneOf(name)
        && name.getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES;
  }
}
