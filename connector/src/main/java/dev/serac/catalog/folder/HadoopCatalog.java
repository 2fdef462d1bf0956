package dev.serac.catalog.folder;

import com.google.common.collect.Iterables;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Folders;
import dev.serac.catalog.Namespaces;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.storage.FileTree;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tables in the folders {@code <warehouse>/<namespace>/<name>}. */
public final class HadoopCatalog extends FolderCatalog {
  /** The folders that a table has while its first files are being written. */
  private static final Set<String> OWN = Set.of("data", "metadata");

  private final Warehouse warehouse;

  public HadoopCatalog(CatalogOptions options, Storage storage, Function<String, FileTree> trees) {
    super(options, storage, trees);
    String root =
        options
            .warehouse()
            .orElseThrow(
                () -> CatalogErrors.missingOption(options, "warehouse", "hdfs://host:8020/tables"));
    warehouse = new Warehouse(options, storage, trees.apply(root), root);
  }

  @Override
  Optional<String> folderOf(TableName name) {
    return warehouse.folderOf(levels(name));
  }

  /** Dropping the table will move the whole folder, so it may hold nothing that is another's. */
  @Override
  String freeFolder(TableName name) {
    String folder = warehouse.newFolder(levels(name));
    boolean isNamespace =
        !tableExists(name)
            && (!warehouse.tables(levels(name)).isEmpty()
                || !warehouse
                    .children(levels(name))
                    .map(Iterables::getLast)
                    .allMatch(OWN::contains));
    if (isNamespace) {
      throw FolderErrors.isNamespace(name, folder);
    }
    return folder;
  }

  @Override
  public Namespaces namespaces() {
    return warehouse;
  }

  @Override
  public List<TableName> listTables(List<String> namespace) {
    warehouse.require(namespace);
    return warehouse.tables(namespace).stream()
        .map(name -> new TableName(namespace, name))
        .toList();
  }

  /** The name is the folder, so the folder must go. It is kept among the dropped ones. */
  @Override
  public boolean dropTable(TableName name) {
    if (!tableExists(name)) {
      return false;
    }
    checkWritable(name);
    String kept = droppedFolders(name);
    String stamp =
        String.format(Locale.ROOT, "%015d-%s", System.currentTimeMillis(), UUID.randomUUID());
    warehouse.tree().createFolder(kept);
    warehouse.tree().moveFolder(folderOf(name).orElseThrow(), Locations.join(kept, stamp));
    return true;
  }

  @Override
  public boolean purgeTable(TableName name, Runnable deleteFiles) {
    if (!tableExists(name)) {
      return false;
    }
    checkWritable(name);
    // The files come first here, as the folder holds the manifests that name them.
    deleteFiles.run();
    warehouse.tree().deleteFolder(folderOf(name).orElseThrow());
    return true;
  }

  @Override
  public Optional<Table> restoreTable(TableName name) {
    String kept = droppedFolders(name);
    Optional<String> latest = warehouse.tree().names(kept).stream().max(Comparator.naturalOrder());
    if (latest.isEmpty()) {
      return Optional.empty();
    }
    String folder = freeFolder(name);
    warehouse.tree().createFolder(Locations.parent(folder));
    warehouse.tree().moveFolder(Locations.join(kept, latest.get()), folder);
    return Optional.of(loadTable(name));
  }

  private String droppedFolders(TableName name) {
    String path = Folders.escape(String.join("/", levels(name)));
    return Locations.join(warehouse.root(), Folders.DROPPED, "folders", path);
  }

  private static List<String> levels(TableName name) {
    return Stream.concat(name.namespace().stream(), Stream.of(name.name())).toList();
  }
}
