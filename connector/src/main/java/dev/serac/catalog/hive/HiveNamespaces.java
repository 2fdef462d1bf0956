package dev.serac.catalog.hive;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Folders;
import dev.serac.catalog.Namespaces;
import dev.serac.format.properties.ValueType;
import dev.serac.storage.Locations;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.thrift.TException;

/** The metastore's databases, which are namespaces of one level. */
record HiveNamespaces(CatalogOptions options, Metastore metastore) implements Namespaces {
  private static final String COMMENT = "comment";
  private static final String OWNER = "hive.metastore.database.owner";
  private static final String OWNER_TYPE = "hive.metastore.database.owner-type";

  @Override
  public boolean exists(List<String> namespace) {
    return namespace.isEmpty() || find(namespace).isPresent();
  }

  Database require(List<String> namespace) {
    return find(namespace).orElseThrow(() -> CatalogErrors.namespaceNotFound(namespace));
  }

  @Override
  public List<List<String>> list(List<String> parent) {
    if (!parent.isEmpty()) {
      require(parent);
      return List.of();
    }
    return metastore.ask(IMetaStoreClient::getAllDatabases).stream()
        .sorted()
        .map(List::of)
        .toList();
  }

  @Override
  public Map<String, String> properties(List<String> namespace) {
    return namespace.isEmpty() ? Map.of() : propertiesOf(require(namespace));
  }

  @Override
  public void create(List<String> namespace, Map<String, String> properties) {
    if (namespace.size() != 1) {
      throw HiveErrors.notOneLevel(namespace);
    }
    if (exists(namespace)) {
      throw CatalogErrors.namespaceExists(namespace);
    }
    String name = namespace.get(0).toLowerCase(Locale.ROOT);
    Map<String, String> all = new HashMap<>(properties);
    // Without a warehouse, the metastore chooses a folder in its own.
    Folders.ofNamespace(options, List.of(name))
        .ifPresent(folder -> all.putIfAbsent(LOCATION, folder + ".db"));
    Database database = database(name, all);
    try {
      metastore.send(client -> client.createDatabase(database));
    } catch (AlreadyExistsException e) {
      throw CatalogErrors.namespaceExists(namespace);
    } catch (TException e) {
      throw metastore.failure(name, e);
    }
  }

  @Override
  public void alter(
      List<String> namespace, Map<String, String> updates, Collection<String> removals) {
    Database before = require(namespace);
    Map<String, String> properties = propertiesOf(before);
    removals.forEach(properties::remove);
    properties.putAll(updates);
    properties.putIfAbsent(LOCATION, before.getLocationUri());
    Database after = database(before.getName(), properties);
    if (!Objects.equals(after.getDescription(), before.getDescription())) {
      // Hive 2 ignores a new description, so a parameter stands in for it.
      after.putToParameters(COMMENT, Objects.toString(after.getDescription(), ""));
    }
    try {
      metastore.send(client -> client.alterDatabase(before.getName(), after));
    } catch (TException e) {
      throw metastore.failure(before.getName(), e);
    }
    // It ignores a new location too, and says nothing.
    if (!Locations.normalise(after.getLocationUri())
            .equals(Locations.normalise(before.getLocationUri()))
        && require(namespace).getLocationUri().equals(before.getLocationUri())) {
      throw HiveErrors.cannotMove(namespace);
    }
  }

  @Override
  public boolean drop(List<String> namespace) {
    if (find(namespace).isEmpty()) {
      return false;
    }
    try {
      // The folder stays: it may hold the files of tables that were dropped without PURGE.
      metastore.send(client -> client.dropDatabase(namespace.get(0), false, false, false));
      return true;
    } catch (NoSuchObjectException droppedMeanwhile) {
      return false;
    } catch (InvalidOperationException e) {
      throw CatalogErrors.namespaceNotEmpty(namespace);
    } catch (TException e) {
      throw metastore.failure(namespace.get(0), e);
    }
  }

  private Optional<Database> find(List<String> namespace) {
    return namespace.size() == 1
        ? metastore.find(client -> client.getDatabase(namespace.get(0)))
        : Optional.empty();
  }

  private static Map<String, String> propertiesOf(Database database) {
    Map<String, String> properties = new TreeMap<>();
    if (database.isSetDescription()) {
      properties.put(COMMENT, database.getDescription());
    }
    if (database.isSetParameters()) {
      properties.putAll(database.getParameters());
    }
    properties.remove(COMMENT, "");
    properties.put(LOCATION, database.getLocationUri());
    if (database.isSetOwnerName()) {
      properties.put(OWNER, database.getOwnerName());
    }
    if (database.isSetOwnerType()) {
      properties.put(OWNER_TYPE, database.getOwnerType().name());
    }
    return properties;
  }

  private static Database database(String name, Map<String, String> properties) {
    Map<String, String> parameters = new HashMap<>(properties);
    parameters.keySet().removeAll(Set.of(COMMENT, LOCATION, OWNER, OWNER_TYPE));
    Database database =
        new Database(name, properties.get(COMMENT), properties.get(LOCATION), parameters);
    database.setOwnerName(properties.getOrDefault(OWNER, Entries.user()));
    database.setOwnerType(
        ValueType.oneOf(PrincipalType.values())
            .parse(OWNER_TYPE, properties.getOrDefault(OWNER_TYPE, "user")));
    return database;
  }
}
