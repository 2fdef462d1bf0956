package dev.serac.spark;

import com.google.common.collect.Maps;
import dev.serac.catalog.Catalog;
import dev.serac.catalog.TableName;
import dev.serac.commit.MetadataChange;
import dev.serac.commit.Staging;
import dev.serac.commit.evolve.TableDefinition;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.TableMetadata;
import dev.serac.format.Update;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.convert.SparkNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/** Creates and replaces tables. Each appears in one commit with its rows. */
record TableCreator(Catalog catalog, TableLoader loader) {
  /** What a table does not pass on to one made like it: where its files are, and whose they are. */
  private static final Set<String> NOT_INHERITED =
      Set.of(
          TableProperties.DATA_PATH.key(),
          TableProperties.METADATA_PATH.key(),
          TableProperties.GC_ENABLED.key(),
          TableCatalog.PROP_OWNER,
          TableCatalog.PROP_EXTERNAL,
          "snapshot",
          "migrated");

  SeracTable create(Identifier identifier, NewTable info) throws TableAlreadyExistsException {
    TableDefinition definition =
        CreateClauses.definition(info, newProperties(info.properties()), false);
    return publish(identifier, initial(identifier, definition, info.properties()));
  }

  void createLike(Identifier identifier, TableMetadata model, Map<String, String> given)
      throws TableAlreadyExistsException {
    Map<String, String> properties = withFormatVersion(model);
    properties.keySet().removeAll(NOT_INHERITED);
    properties.keySet().removeAll(SparkProperties.DERIVED);
    CreateClauses.removeHistory(properties);
    properties.putAll(CreateClauses.storedProperties(given));
    TableDefinition definition = TableDefinition.like(model, newProperties(properties));
    publish(identifier, initial(identifier, definition, given));
  }

  StagedTable stageCreate(Identifier identifier, NewTable info) {
    TableDefinition definition =
        CreateClauses.definition(info, newProperties(info.properties()), true);
    TableMetadata initial = initial(identifier, definition, info.properties());
    return new StagedSeracTable(
        loader, Staging.create(catalog, SparkNames.tableName(identifier), initial));
  }

  /** Empty if there is no table to replace. */
  Optional<StagedTable> stageReplace(Identifier identifier, NewTable info) {
    Optional<String> location = location(identifier, info.properties());
    Map<String, String> given = CreateClauses.storedProperties(info.properties());
    MetadataChange replacement =
        base -> {
          TableDefinition definition =
              CreateClauses.definition(info, changedProperties(base, given), true);
          List<Update> updates = new ArrayList<>(definition.updatesTo(base));
          location.ifPresent(folder -> updates.add(new Update.SetLocation(folder)));
          return updates;
        };
    return catalog
        .findTable(SparkNames.tableName(identifier))
        .map(table -> new StagedSeracTable(loader, Staging.replace(catalog, table, replacement)));
  }

  private TableMetadata initial(
      Identifier identifier, TableDefinition definition, Map<String, String> given) {
    TableName name = SparkNames.tableName(identifier);
    String location = location(identifier, given).orElseGet(() -> catalog.newTableLocation(name));
    return definition.create(location);
  }

  private SeracTable publish(Identifier identifier, TableMetadata initial)
      throws TableAlreadyExistsException {
    try {
      return loader.current(loader.create(SparkNames.tableName(identifier), initial));
    } catch (SeracException e) {
      if (e.code() == ErrorCode.TABLE_ALREADY_EXISTS) {
        throw new TableAlreadyExistsException(identifier);
      }
      throw e;
    }
  }

  private Optional<String> location(Identifier identifier, Map<String, String> given) {
    return CreateClauses.location(identifier, given)
        .map(location -> SparkProperties.absolute(location, catalog.options()));
  }

  private Map<String, String> newProperties(Map<String, String> given) {
    Map<String, String> properties =
        new LinkedHashMap<>(
            catalog.options().newTableProperties(CreateClauses.storedProperties(given)));
    // Stored, because other engines take a table without it for an old one and write gzip.
    properties.putIfAbsent(TableProperties.PARQUET_CODEC.key(), "zstd");
    return properties;
  }

  /** The catalog's defaults yield to what the replaced table has, as they do to what is given. */
  private Map<String, String> changedProperties(TableMetadata base, Map<String, String> given) {
    Map<String, String> existing = withFormatVersion(base);
    Map<String, String> merged = new LinkedHashMap<>(existing);
    merged.putAll(given);
    return Maps.filterEntries(
        catalog.options().newTableProperties(merged),
        entry -> !entry.getValue().equals(existing.get(entry.getKey())));
  }

  private static Map<String, String> withFormatVersion(TableMetadata table) {
    Map<String, String> properties = new LinkedHashMap<>(table.properties());
    properties.put(TableProperties.FORMAT_VERSION.key(), String.valueOf(table.formatVersion()));
    return properties;
  }
}
