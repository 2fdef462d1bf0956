package dev.serac.catalog.folder;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableCommit;
import dev.serac.catalog.TableName;
import dev.serac.catalog.Views;
import dev.serac.catalog.pointer.MetadataFiles;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.TableMetadata;
import dev.serac.format.json.TableMetadataJson;
import dev.serac.format.properties.TableProperties;
import dev.serac.storage.FileTree;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Loads and commits tables that are folders. A subclass says which folder a name stands for. */
abstract sealed class FolderCatalog implements Catalog permits HadoopCatalog, PathCatalog {
  private static final int CACHED_VERSIONS = 100;

  private final CatalogOptions options;
  private final Storage storage;
  private final Function<String, FileTree> trees;
  // By content: a table that is made again has other files under the same names.
  private final Cache<HashCode, TableMetadata> parsed =
      CacheBuilder.newBuilder().maximumSize(CACHED_VERSIONS).softValues().build();

  FolderCatalog(CatalogOptions options, Storage storage, Function<String, FileTree> trees) {
    this.options = options;
    this.storage = storage;
    this.trees = trees;
  }

  /** The folder that a name stands for, whether or not a table is there. */
  abstract Optional<String> folderOf(TableName name);

  /** The folder for a new table. It refuses one that has another use. */
  abstract String freeFolder(TableName name);

  /** The location of the table's current metadata file. */
  Optional<String> pointer(TableName name) {
    return folderOf(name).flatMap(folder -> versions(folder).current());
  }

  final VersionFiles versions(String folder) {
    return new VersionFiles(storage, trees.apply(folder), folder);
  }

  @Override
  public String name() {
    return options.catalogName();
  }

  @Override
  public CatalogOptions options() {
    return options;
  }

  @Override
  public Storage storage() {
    return storage;
  }

  @Override
  public Views views() {
    return new NoViews(options);
  }

  @Override
  public boolean tableExists(TableName name) {
    return pointer(name).isPresent();
  }

  @Override
  public Optional<Table> findTable(TableName name) {
    return MetadataFiles.follow(() -> pointer(name), location -> load(name, location));
  }

  @Override
  public void checkWritable(TableName name) {
    String folder = folderOf(name).orElse(null);
    if (folder != null && !trees.apply(folder).publishesAtomically(folder)) {
      throw FolderErrors.notAtomic(folder);
    }
  }

  @Override
  public String newTableLocation(TableName name) {
    return freeFolder(name);
  }

  @Override
  public Table stageCreate(TableName name, TableMetadata initial) {
    checkWritable(name);
    String folder = freeFolder(name);
    checkStaysInFolder(folder, folder, initial);
    return new Table(name, null, initial, storage);
  }

  @Override
  public boolean commitsSeveralTables() {
    return false;
  }

  @Override
  public List<Table> commit(List<TableCommit> commits) {
    if (commits.size() > 1) {
      throw CatalogErrors.severalTables(options);
    }
    TableCommit commit = commits.get(0);
    Table base = commit.base();
    if (base != null && commit.updates().isEmpty()) {
      checkCurrent(commit.name(), base);
      return List.of(base);
    }
    return List.of(publish(commit.name(), base, MetadataFiles.next(commit)));
  }

  /**
   * The file is copied, as the folder's first version. The table's other files stay where they are.
   */
  @Override
  public Table registerTable(TableName name, String metadataLocation) {
    return publish(name, null, load(name, metadataLocation).metadata());
  }

  @Override
  public void renameTable(TableName from, TableName to) {
    throw tableExists(from) ? FolderErrors.noRename(from) : CatalogErrors.tableNotFound(from);
  }

  @Override
  public void close() {}

  private Table publish(TableName name, @Nullable Table base, TableMetadata next) {
    checkWritable(name);
    String folder = base == null ? freeFolder(name) : folderOf(name).orElseThrow();
    if (base != null) {
      checkStaysInFolder(folder, base.metadata().location(), next);
    }
    VersionFiles versions = versions(folder);
    String previous = base == null ? null : base.metadataLocation();
    // By the base's codec: all who race on one base must try the same name.
    TableMetadata naming = base == null ? next : base.metadata();
    String location =
        versions.next(previous, TableProperties.METADATA_CODEC.in(naming.properties()));
    byte[] content = TableMetadataJson.write(location, next);
    try {
      versions.publish(location, content, () -> checkCurrent(name, base));
    } catch (SeracException e) {
      throw e.code() == ErrorCode.FILE_ALREADY_EXISTS ? refusal(name, base) : e;
    }
    if (previous != null) {
      checkWasNotOvertaken(name, versions, previous);
    }
    versions.writeHint(location);
    parsed.put(hashOf(content), next);
    Table table = new Table(name, location, next, storage);
    MetadataFiles.deleteUnlogged(base, table);
    return table;
  }

  /** A free number proves too little: the table may be a new one, or delete its old versions. */
  private void checkCurrent(TableName name, @Nullable Table base) {
    boolean isCurrent =
        base == null
            ? !tableExists(name)
            : findTable(name)
                .filter(now -> Objects.equals(now.metadataLocation(), base.metadataLocation()))
                .filter(
                    now -> Objects.equals(now.metadata().tableUuid(), base.metadata().tableUuid()))
                .isPresent();
    if (!isCurrent) {
      throw refusal(name, base);
    }
  }

  /** Versions are deleted oldest first, so while the base is there, our number was never used. */
  private static void checkWasNotOvertaken(TableName name, VersionFiles versions, String base) {
    String doubt = "other writers have deleted the version that it was based on";
    try {
      if (versions.tree().exists(base)) {
        return;
      }
    } catch (SeracException e) {
      doubt = StringUtils.stripEnd(e.getMessage(), ".");
    }
    throw CatalogErrors.outcomeUnknown(name, String.valueOf(doubt), null);
  }

  private static void checkStaysInFolder(String folder, String location, TableMetadata next) {
    if (!Locations.normalise(location).equals(Locations.normalise(next.location()))) {
      throw FolderErrors.otherLocation(folder, next.location());
    }
    if (TableProperties.METADATA_PATH.in(next.properties()).isPresent()) {
      throw FolderErrors.otherMetadataPath(folder);
    }
  }

  private Table load(TableName name, String location) {
    try {
      byte[] content = storage.readAll(location);
      HashCode hash = hashOf(content);
      TableMetadata metadata = parsed.getIfPresent(hash);
      if (metadata == null) {
        metadata = TableMetadataJson.read(location, content);
        parsed.put(hash, metadata);
      }
      return new Table(name, location, metadata, storage);
    } catch (SeracException e) {
      throw FolderErrors.unreadable(name, e);
    }
  }

  private static HashCode hashOf(byte[] content) {
    return Hashing.murmur3_128().hashBytes(content);
  }

  private static SeracException refusal(TableName name, @Nullable Table base) {
    return base == null ? CatalogErrors.tableExists(name) : CatalogErrors.rejected(name);
  }
}
