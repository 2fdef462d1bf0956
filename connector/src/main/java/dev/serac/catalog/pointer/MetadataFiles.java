package dev.serac.catalog.pointer;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableCommit;
import dev.serac.catalog.TableName;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.TableMetadata;
import dev.serac.format.TableMetadata.MetadataLogEntry;
import dev.serac.format.Updates;
import dev.serac.format.json.TableMetadataJson;
import dev.serac.format.properties.TableProperties;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads, derives, names and removes the metadata files of one catalog's tables. */
public final class MetadataFiles {
  private static final Pattern VERSION = Pattern.compile("v?(\\d{1,9})[-.]");
  private static final int CACHED_TABLES = 1000;

  private final Storage storage;
  // Only a table's newest version is kept, and the collector may take it when memory runs short.
  private final Cache<TableName, Table> latest =
      CacheBuilder.newBuilder().maximumSize(CACHED_TABLES).softValues().build();

  public MetadataFiles(Storage storage) {
    this.storage = storage;
  }

  /** Loads what a pointer points at, and again if the file goes because the pointer has moved. */
  public static Optional<Table> follow(
      Supplier<Optional<String>> pointer, Function<String, Table> load) {
    Optional<String> location = pointer.get();
    while (true) {
      try {
        return location.map(load);
      } catch (SeracException failure) {
        if (failure.code() != ErrorCode.FILE_NOT_FOUND) {
          throw failure;
        }
        // Later commits may have deleted the file, as write.metadata.delete-after-commit asks.
        Optional<String> now = pointer.get();
        if (now.equals(location)) {
          throw failure;
        }
        location = now;
      }
    }
  }

  /** The table whose pointer has just been found at this location. */
  public Table load(TableName name, String location) {
    Table table = latest.getIfPresent(name);
    if (table == null || !location.equals(table.metadataLocation())) {
      try {
        table = read(name, location);
      } catch (SeracException e) {
        throw CatalogErrors.unreadableTable(name, e);
      }
      latest.put(name, table);
    }
    return table;
  }

  /** Always from the store. */
  public Table read(TableName name, String location) {
    TableMetadata metadata = TableMetadataJson.read(location, storage.readAll(location));
    return new Table(name, location, metadata, storage);
  }

  public void forget(TableName name) {
    latest.invalidate(name);
  }

  /** The metadata that a commit leads to, with its base in the metadata log. */
  public static TableMetadata next(TableCommit commit) {
    Table base = commit.base();
    long now = System.currentTimeMillis();
    if (base == null) {
      return Updates.apply(null, commit.updates(), now);
    }
    TableMetadata next = Updates.apply(base.metadata(), commit.updates(), now);
    List<MetadataLogEntry> log = logIncluding(base);
    int keep = Math.max(1, TableProperties.METADATA_PREVIOUS_VERSIONS_MAX.in(next.properties()));
    return next.withMetadataLog(log.subList(Math.max(0, log.size() - keep), log.size()));
  }

  /** A name that nobody else picks, numbered one above the previous file's. */
  public static String newLocation(String folder, @Nullable String previous, String codec) {
    String name = String.format(Locale.ROOT, "%05d-%s", nextVersion(previous), UUID.randomUUID());
    return Locations.join(folder, name + extension(codec));
  }

  public static String extension(String codec) {
    return codec.equals("gzip") ? ".gz.metadata.json" : ".metadata.json";
  }

  /** Remembers a committed table, and cleans up after it. */
  public void landed(@Nullable Table base, Table table) {
    latest.put(table.name(), table);
    deleteUnlogged(base, table);
  }

  /** Deletes the files that have left a table's log, oldest first, if the table asks for that. */
  public static void deleteUnlogged(@Nullable Table base, Table table) {
    if (base != null
        && TableProperties.METADATA_DELETE_AFTER_COMMIT.in(table.metadata().properties())) {
      Set<String> unlogged = new LinkedHashSet<>();
      logIncluding(base).forEach(entry -> unlogged.add(entry.location()));
      logIncluding(table).forEach(entry -> unlogged.remove(entry.location()));
      Attempt.deleteQuietly(table.storage(), unlogged);
    }
  }

  private static int nextVersion(@Nullable String previous) {
    Matcher version = VERSION.matcher(previous == null ? "" : Locations.name(previous));
    return version.lookingAt() ? Integer.parseInt(version.group(1)) + 1 : 0;
  }

  private static List<MetadataLogEntry> logIncluding(Table table) {
    List<MetadataLogEntry> log = new ArrayList<>(table.metadata().metadataLog());
    log.add(
        new MetadataLogEntry(
            table.metadata().lastUpdatedMillis(),
            Objects.requireNonNull(table.metadataLocation())));
    return log;
  }
}
