package dev.serac.commit.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.catalog.pointer.PointerCatalog;
import dev.serac.commit.Committer;
import dev.serac.commit.Staging;
import dev.serac.commit.simulation.Statement.Check;
import dev.serac.commit.simulation.Statement.Kind;
import dev.serac.format.Field;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.SortOrder;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Updates;
import dev.serac.scan.ManifestStore;
import dev.serac.scan.TableScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;

/** The life of one table under one seed, beside the model of the rows that it must hold. */
final class History {
  private static final TableName NAME = new TableName(List.of("db"), "t");
  private static final String FOLDER = "/simulated/t";
  private static final int ACTORS = 9;

  final World world;
  final FaultyStorage storage;
  final RowFiles files;
  final int formatVersion;
  final Check leftOut;
  final List<Actor> actors = new ArrayList<>();

  /** The model: what the commits so far, taken one at a time, have left. */
  final List<Row> rows = new ArrayList<>();

  long jobVersion = -1;

  private final long seed;
  private final FaultyPointer pointer;
  private final Catalog shared;
  private final Map<String, List<Row>> rowsByVersion = new HashMap<>();

  /** {@code leftOut} is null, except to show that the simulation can fail. */
  History(long seed, Check leftOut) {
    // Neighbouring seeds would start Random off almost alike.
    Random random = new Random(new SplittableRandom(seed).nextLong());
    this.seed = seed;
    this.leftOut = leftOut;
    this.world = new World(random, List.of(0, 5, 20, 40).get(random.nextInt(4)));
    this.storage = new FaultyStorage(world);
    this.files = new RowFiles(storage, FOLDER + "/data");
    this.formatVersion = List.of(1, 2, 2, 3, 3).get(random.nextInt(5));
    this.pointer = new FaultyPointer(world);
    this.shared = newCatalog();
  }

  /** Fails with the seed and every step. */
  History run() {
    try {
      ManifestStore.forgetAll();
      Staging.create(shared, NAME, emptyTable(world.random)).publish();
      int concurrent = 2 + world.random.nextInt(3);
      for (int number = 1; number <= ACTORS; number++) {
        actors.add(newActor(number, world.random));
        world.start(actors.get(number - 1));
        world.runDownTo(number == 1 ? 0 : concurrent - 1);
      }
      world.runDownTo(0);
      world.deliverLateRequests();
      actors.forEach(Actor::checkOutcome);
      checkEverySnapshot();
      return this;
    } catch (AssertionError | RuntimeException failure) {
      throw new AssertionError(
          "Seed %d, format %d: %s\n%s"
              .formatted(seed, formatVersion, failure.getMessage(), String.join("\n", world.trace)),
          failure);
    }
  }

  /** Some share a cache of table metadata, and some parse what the others wrote. */
  Committer newCommitter() {
    return new Committer(world.random.nextInt(4) == 0 ? newCatalog() : shared, NAME);
  }

  void landed(String metadataLocation) {
    rowsByVersion.put(metadataLocation, Row.sorted(rows));
  }

  int commits() {
    return rowsByVersion.size();
  }

  List<Row> rowsOf(Table version) {
    return rowsByVersion.getOrDefault(version.metadataLocation(), List.of());
  }

  /** As a new process, so that no cache hides a missing file. */
  private void checkEverySnapshot() {
    ManifestStore.forgetAll();
    Table table = newCatalog().loadTable(NAME);
    for (Snapshot snapshot : table.metadata().snapshots().values()) {
      List<Row> read = files.liveRows(TableScan.of(table).at(snapshot).plan().tasks());
      if (!rowsByVersion.containsValue(read)) {
        throw new AssertionError("A snapshot holds rows that the model never had: " + read);
      }
    }
    assertEquals(Row.sorted(rows), files.liveRows(TableScan.of(table).plan().tasks()));
  }

  private Actor newActor(int number, Random random) {
    int choice = number == 1 ? 0 : random.nextInt(Kind.values().length + 4);
    if (choice >= Kind.values().length) {
      return random.nextBoolean() ? new Compactor(this, number) : new Expirer(this, number);
    }
    Kind kind = Kind.values()[choice];
    boolean possible = kind != Kind.BLIND_UPSERT || formatVersion > 1;
    return new Writer(this, Statement.random(number, possible ? kind : Kind.INSERT, random));
  }

  private Catalog newCatalog() {
    return new PointerCatalog(new CatalogOptions("simulated", Map.of()), storage, null, pointer);
  }

  private TableMetadata emptyTable(Random random) {
    return Updates.newTable(
        formatVersion,
        FOLDER,
        Schema.of(Field.required(1, "id", Type.INT), Field.required(2, "part", Type.INT)),
        new PartitionSpec(0, List.of(new PartitionField(2, 1000, "part", Transform.IDENTITY))),
        SortOrder.UNSORTED,
        Map.of(
            "commit.retry.min-wait-ms", "0",
            "commit.retry.max-wait-ms", "0",
            "commit.status-check.min-wait-ms", "0",
            "commit.status-check.max-wait-ms", "0",
            "commit.manifest.min-count-to-merge", random.nextBoolean() ? "2" : "100",
            "write.metadata.previous-versions-max", "1",
            "write.metadata.delete-after-commit.enabled", String.valueOf(random.nextBoolean())));
  }
}
