package dev.serac.catalog.pointer;

import static dev.serac.catalog.ObjectKind.TABLE;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Folders;
import dev.serac.catalog.Namespaces;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableCommit;
import dev.serac.catalog.TableName;
import dev.serac.catalog.Views;
import dev.serac.format.TableMetadata;
import dev.serac.format.json.TableMetadataJson;
import dev.serac.format.properties.TableProperties;
import dev.serac.storage.Storage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A catalog on top of a store of {@link Pointers}. */
public final class PointerCatalog implements Catalog {
  private final CatalogOptions options;
  private final Storage storage;
  private final Namespaces namespaces;
  private final Pointers pointers;
  private final MetadataFiles files;

  public PointerCatalog(
      CatalogOptions options, Storage storage, Namespaces namespaces, Pointers pointers) {
    this.options = options;
    this.storage = storage;
    this.namespaces = namespaces;
    this.pointers = pointers;
    this.files = new MetadataFiles(storage);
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
  public Namespaces namespaces() {
    return namespaces;
  }

  @Override
  public Views views() {
    return new PointerViews(pointers, storage);
  }

  @Override
  public List<TableName> listTables(List<String> namespace) {
    return pointers.list(TABLE, namespace).stream()
        .sorted(Comparator.comparing(TableName::name))
        .toList();
  }

  @Override
  public TableName canonical(TableName name) {
    return pointers.canonical(name);
  }

  @Override
  public boolean tableExists(TableName name) {
    return pointers.find(TABLE, name).isPresent();
  }

  @Override
  public Optional<Table> findTable(TableName given) {
    TableName name = canonical(given);
    return MetadataFiles.follow(() -> pointers.find(TABLE, name), at -> files.load(name, at));
  }

  @Override
  public String newTableLocation(TableName name) {
    pointers.checkCreatable(name);
    List<String> namespace = name.namespace();
    String folder =
        Optional.of(namespace)
            .filter(namespaces::exists)
            .map(existing -> namespaces.properties(existing).get(Namespaces.LOCATION))
            .or(() -> Folders.ofNamespace(options, namespace))
            .orElseThrow(
                () -> CatalogErrors.missingOption(options, "warehouse", "s3://bucket/warehouse"));
    return Folders.ofNewTable(options, folder, canonical(name).name());
  }

  @Override
  public boolean commitsSeveralTables() {
    return pointers.swapsSeveral();
  }

  @Override
  public List<Table> commit(List<TableCommit> commits) {
    if (commits.size() > 1 && !commitsSeveralTables()) {
      throw CatalogErrors.severalTables(options);
    }
    List<Table> tables = new ArrayList<>();
    try (Attempt attempt = new Attempt(pointers, storage)) {
      for (TableCommit commit : commits) {
        tables.add(prepare(commit, attempt));
      }
      attempt.commit();
    }
    for (int i = 0; i < commits.size(); i++) {
      files.landed(commits.get(i).base(), tables.get(i));
    }
    return tables;
  }

  @Override
  public Table registerTable(TableName name, String metadataLocation) {
    Table table = files.read(name, metadataLocation);
    pointers.swap(List.of(new Swap.OfTable(null, table)));
    files.landed(null, table);
    return table;
  }

  @Override
  public boolean dropTable(TableName name) {
    files.forget(name);
    return pointers.drop(TABLE, name);
  }

  @Override
  public void renameTable(TableName from, TableName to) {
    files.forget(from);
    pointers.rename(TABLE, from, to);
  }

  @Override
  public void close() {
    pointers.close();
  }

  private Table prepare(TableCommit commit, Attempt attempt) {
    Table base = commit.base();
    String expected = base == null ? null : base.metadataLocation();
    if (base != null && commit.updates().isEmpty()) {
      attempt.add(new Swap.OfTable(base, base));
      return base;
    }
    TableMetadata next = MetadataFiles.next(commit);
    String codec = TableProperties.METADATA_CODEC.in(next.properties());
    String location = MetadataFiles.newLocation(next.metadataFolder(), expected, codec);
    attempt.write(location, TableMetadataJson.write(location, next));
    Table table = new Table(commit.name(), location, next, storage);
    attempt.add(new Swap.OfTable(base, table));
    return table;
  }
}
