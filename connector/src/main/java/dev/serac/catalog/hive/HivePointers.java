package dev.serac.catalog.hive;

import com.google.common.collect.Lists;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.ObjectKind;
import dev.serac.catalog.TableName;
import dev.serac.catalog.pointer.Pointers;
import dev.serac.catalog.pointer.Swap;
import dev.serac.error.SeracException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** The metastore's entries for Iceberg tables and views. All its other entries are left alone. */
final class HivePointers implements Pointers {
  private static final int ENTRIES_PER_REQUEST = 200;

  private final HiveSettings settings;
  private final Metastore metastore;
  private final HiveNamespaces namespaces;
  private final Entries entries;

  HivePointers(HiveSettings settings, Metastore metastore, HiveNamespaces namespaces) {
    this.settings = settings;
    this.metastore = metastore;
    this.namespaces = namespaces;
    this.entries = new Entries(settings);
  }

  @Override
  public Optional<String> find(ObjectKind kind, TableName name) {
    return entry(kind, name)
        .map(
            entry ->
                Entries.pointerOf(entry).orElseThrow(() -> HiveErrors.noMetadataLocation(name)));
  }

  @Override
  public List<TableName> list(ObjectKind kind, List<String> namespace) {
    if (namespace.isEmpty()) {
      return List.of();
    }
    String database = namespaces.require(namespace).getName();
    List<String> names = metastore.ask(client -> client.getAllTables(database));
    return Lists.partition(names, ENTRIES_PER_REQUEST).stream()
        .flatMap(
            some -> metastore.find(client -> client.getTableObjectsByName(database, some)).stream())
        .flatMap(List::stream)
        .filter(entry -> Entries.is(kind, entry))
        .map(entry -> new TableName(List.of(database), entry.getTableName()))
        .toList();
  }

  @Override
  public boolean swapsSeveral() {
    return false;
  }

  @Override
  public TableName canonical(TableName name) {
    return new TableName(
        name.namespace().stream().map(level -> level.toLowerCase(Locale.ROOT)).toList(),
        name.name().toLowerCase(Locale.ROOT));
  }

  @Override
  public void checkCreatable(TableName name) {
    if (name.namespace().size() != 1) {
      throw HiveErrors.notOneLevel(name.namespace());
    }
    if (!HiveLock.canName(name)) {
      throw HiveErrors.invalidName(name);
    }
    namespaces.require(name.namespace());
  }

  @Override
  public void swap(List<Swap> swaps) {
    Swap swap = swaps.get(0);
    TableName name = canonical(swap.name());
    if (swap.expected() == null) {
      checkCreatable(name);
    }
    try (Turn turn = new Turn(settings, metastore, name, propertiesAround(swap))) {
      Optional<Table> before = entry(name);
      boolean asExpected =
          swap.expected() == null
              ? before.isEmpty()
              : before.flatMap(Entries::pointerOf).equals(Optional.of(swap.expected()));
      if (!asExpected) {
        throw swap.refusal();
      }
      if (swap.moves()) {
        move(turn, name, before, swap);
      }
    }
  }

  @Override
  public boolean drop(ObjectKind kind, TableName name) {
    Optional<Table> found = entry(kind, name);
    if (found.isEmpty()) {
      return false;
    }
    Table entry = found.get();
    try {
      metastore.send(
          client -> client.dropTable(entry.getDbName(), entry.getTableName(), false, false));
      return true;
    } catch (NoSuchObjectException droppedMeanwhile) {
      return false;
    } catch (TException e) {
      throw metastore.failure(name, e);
    }
  }

  @Override
  public void rename(ObjectKind kind, TableName from, TableName to) {
    checkCreatable(to);
    TableName target = canonical(to);
    Table seen = entry(kind, from).orElseThrow(() -> kind.notFound(from));
    // The whole entry is sent back, so a commit between the read and the write would be undone.
    try (Turn turn =
        new Turn(settings, metastore, canonical(from), List.of(Entries.parameters(seen)))) {
      Table before = entry(kind, from).orElseThrow(() -> kind.notFound(from));
      if (entry(target).isPresent()) {
        throw kind.nameTaken(to);
      }
      Table renamed = before.deepCopy();
      renamed.setDbName(target.namespace().get(0));
      renamed.setTableName(target.name());
      if (kind == ObjectKind.TABLE) {
        renamed.putToParameters("EXTERNAL", "TRUE");
      }
      turn.replace(before, renamed);
    } catch (TException e) {
      if (!entry(kind, target).map(HivePointers::uuidOf).equals(Optional.of(uuidOf(seen)))) {
        throw Turn.wasOvertaken(e) ? CatalogErrors.rejected(from) : metastore.failure(from, e);
      }
    }
  }

  @Override
  public void close() {
    metastore.close();
  }

  private void move(Turn turn, TableName name, Optional<Table> before, Swap swap) {
    Table after = entries.after(before.orElseGet(() -> Entries.empty(name)), swap);
    try {
      if (before.isPresent()) {
        turn.replace(before.get(), after);
      } else {
        metastore.send(client -> client.createTable(after));
      }
    } catch (TException e) {
      // Even a refusal is checked: a server that retries a call is refused by its own first try.
      if (!hasLanded(name, swap, e)) {
        boolean lostRace = e instanceof AlreadyExistsException || Turn.wasOvertaken(e);
        throw lostRace ? swap.refusal() : metastore.failure(name, e);
      }
    } catch (RuntimeException e) {
      throw e instanceof SeracException ? e : CatalogErrors.outcomeUnknown(name, "" + e, e);
    }
  }

  private boolean hasLanded(TableName name, Swap swap, TException failure) {
    try {
      return entry(name).filter(entry -> Entries.mentions(entry, swap.next())).isPresent();
    } catch (SeracException e) {
      throw CatalogErrors.outcomeUnknown(name, HiveErrors.reason(failure), e);
    }
  }

  private Optional<Table> entry(ObjectKind kind, TableName name) {
    return entry(name).filter(entry -> Entries.is(kind, entry));
  }

  private Optional<Table> entry(TableName name) {
    return name.namespace().size() == 1
        ? metastore.find(client -> client.getTable(name.namespace().get(0), name.name()))
        : Optional.empty();
  }

  /** A commit that switches locks on or off must exclude the writers of both kinds. */
  private static List<Map<String, String>> propertiesAround(Swap swap) {
    return swap instanceof Swap.OfTable table
        ? Stream.concat(Stream.ofNullable(table.base()), Stream.of(table.table()))
            .map(version -> version.metadata().properties())
            .toList()
        : List.of(Map.of());
  }

  private static String uuidOf(Table entry) {
    return Entries.parameters(entry).getOrDefault("uuid", entry.getSd().getLocation());
  }
}
