package dev.serac.spark;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.TableName;
import dev.serac.commit.Change;
import dev.serac.commit.MetadataChange;
import dev.serac.commit.Sequence;
import dev.serac.commit.evolve.ColumnChange;
import dev.serac.commit.evolve.PropertyChange;
import dev.serac.commit.evolve.SchemaChange;
import dev.serac.commit.refs.CherryPick;
import dev.serac.commit.refs.SetCurrentSnapshot;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.Schema;
import dev.serac.format.Update;
import dev.serac.format.properties.ValueType;
import dev.serac.spark.convert.SparkColumnChanges;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;

/** Carries out Spark's own ALTER TABLE statements, each in one commit. */
record TableAlterer(Catalog catalog, TableLoader loader) {
  private static final String CHERRY_PICK = "cherry-pick-snapshot-id";
  private static final Map<String, String> REMEDIES_OF_RESERVED =
      Map.of(
          SparkProperties.SORT_ORDER, "Use ALTER TABLE ... WRITE ORDERED BY or WRITE UNORDERED.",
          SparkProperties.IDENTIFIER_FIELDS, "Use ALTER TABLE ... SET or DROP IDENTIFIER FIELDS.",
          SparkProperties.FORMAT, "Set write.format.default.");

  SeracTable alter(Identifier identifier, List<TableChange> changes) throws NoSuchTableException {
    Optional<OpenTable> table = loader.find(SparkNames.tableName(identifier));
    if (table.isEmpty()) {
      loader.load(identifier);
      throw SparkErrors.alterOfVersion(identifier);
    }
    OpenTable open = table.get();
    Change all = new Sequence(translate(changes, open.schema()));
    return loader.current(open.with(open.committer().commit(open.table(), all)));
  }

  void rename(Identifier from, Identifier to)
      throws NoSuchTableException, TableAlreadyExistsException {
    TableName target = loader.withoutCatalog(SparkNames.tableName(to));
    try {
      catalog.renameTable(SparkNames.tableName(from), target);
    } catch (SeracException e) {
      if (e.code() == ErrorCode.TABLE_NOT_FOUND) {
        throw new NoSuchTableException(from);
      }
      if (e.code() == ErrorCode.TABLE_ALREADY_EXISTS) {
        throw new TableAlreadyExistsException(SparkNames.identifier(target));
      }
      throw e;
    }
  }

  private List<Change> translate(List<TableChange> changes, Schema schema) {
    List<ColumnChange> columns = new ArrayList<>();
    Map<String, String> set = new LinkedHashMap<>();
    Set<String> removed = new HashSet<>();
    for (TableChange change : changes) {
      if (change instanceof TableChange.ColumnChange column) {
        columns.addAll(SparkColumnChanges.convert(column, schema));
      } else if (change instanceof TableChange.SetProperty property) {
        set.put(notReserved(property.property()), property.value());
      } else if (change instanceof TableChange.RemoveProperty property) {
        removed.add(notReserved(property.property()));
      } else {
        throw SparkErrors.unsupportedChange(change);
      }
    }
    List<Change> translated = new ArrayList<>();
    if (!columns.isEmpty()) {
      translated.add(new SchemaChange(columns, SparkNames.nameCase()));
    }
    translated.addAll(propertyChanges(set, removed));
    return translated;
  }

  /** A few keys are commands rather than properties. */
  private List<Change> propertyChanges(Map<String, String> set, Set<String> removed) {
    SparkProperties.refuseCollation(set);
    List<Change> changes = new ArrayList<>();
    String location = set.get(TableCatalog.PROP_LOCATION);
    if (location != null) {
      Update move = new Update.SetLocation(SparkProperties.absolute(location, catalog.options()));
      changes.add((MetadataChange) base -> List.of(move));
    }
    snapshotId(set, SparkProperties.CURRENT_SNAPSHOT_ID)
        .ifPresent(id -> changes.add(new SetCurrentSnapshot(id)));
    snapshotId(set, CHERRY_PICK).ifPresent(id -> changes.add(new CherryPick(id)));
    Map<String, String> stored = new LinkedHashMap<>(set);
    stored
        .keySet()
        .removeIf(key -> SparkProperties.DERIVED.contains(key) || key.equals(CHERRY_PICK));
    changes.add(new PropertyChange(stored, removed));
    return changes;
  }

  private static Optional<Long> snapshotId(Map<String, String> properties, String key) {
    return Optional.ofNullable(properties.get(key)).map(text -> ValueType.LONG.parse(key, text));
  }

  private static String notReserved(String key) {
    String remedy = REMEDIES_OF_RESERVED.get(key);
    if (remedy != null) {
      throw SparkErrors.reservedProperty(key, remedy);
    }
    return key;
  }
}
