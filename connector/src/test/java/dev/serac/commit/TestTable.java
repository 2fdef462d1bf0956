package dev.serac.commit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.CatalogOptions;
import dev.serac.catalog.Catalogs;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableCommit;
import dev.serac.catalog.TableName;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.FileFormat;
import dev.serac.format.Partition;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.Snapshot;
import dev.serac.format.SortOrder;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Updates;
import dev.serac.format.puffin.PositionSet;
import dev.serac.scan.FileTask;
import dev.serac.scan.TableScan;
import dev.serac.scan.VectorFiles;
import dev.serac.storage.Storage;
import dev.serac.storage.Storages;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.function.Executable;

/**
 * A table {@code (id, part)} partitioned by {@code part}, in a catalog whose commits follow a
 * script.
 */
final class TestTable implements AutoCloseable {
  static final Schema SCHEMA =
      Schema.of(Field.optional(1, "id", Type.INT), Field.optional(2, "part", Type.INT));
  static final PartitionSpec SPEC =
      new PartitionSpec(0, List.of(new PartitionField(2, 1000, "part", Transform.IDENTITY)));

  /** What happens in place of one commit. {@code send} makes the real one. */
  interface Step extends Function<Supplier<List<Table>>, List<Table>> {}

  final TableName name = new TableName(List.of("db"), "t");
  final Catalog direct;
  final Catalog scripted;
  final Deque<Step> script = new ArrayDeque<>();
  final List<String> storeRequests = Collections.synchronizedList(new ArrayList<>());
  boolean unreachable;
  volatile boolean storeIsFull;
  private final Path folder;

  TestTable(Path folder, int formatVersion, String... properties) {
    this.folder = folder;
    direct =
        Catalogs.open(
            new CatalogOptions("test", Map.of("warehouse", folder.toString())),
            recording(Storages.local()));
    scripted =
        (Catalog)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Catalog.class}, this::intercept);
    direct.namespaces().create(List.of("db"), Map.of());
    Staging.create(direct, name, initial("t", formatVersion, properties)).publish();
  }

  @SuppressWarnings("unchecked")
  private Object intercept(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (unreachable) {
      throw new SeracException(ErrorCode.CATALOG_UNAVAILABLE, "The catalog is down.");
    }
    if (method.getName().equals("commit") && !script.isEmpty()) {
      return script.remove().apply(() -> direct.commit((List<TableCommit>) arguments[0]));
    }
    return invoke(direct, method, arguments);
  }

  private Storage recording(Storage storage) {
    return (Storage)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Storage.class},
            (proxy, method, arguments) -> {
              if (method.getDeclaringClass() == Storage.class) {
                storeRequests.add(method.getName());
              }
              if (storeIsFull
                  && method.getName().equals("write")
                  && arguments[0].toString().endsWith("-m0.avro")) {
                throw new SeracException(ErrorCode.STORE_UNAVAILABLE, "No space left on device.");
              }
              return invoke(storage, method, arguments);
            });
  }

  private static Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  TableMetadata initial(String folderName, int formatVersion, String... properties) {
    Map<String, String> all = new HashMap<>(Map.of("commit.status-check.min-wait-ms", "0"));
    for (int i = 0; i < properties.length; i += 2) {
      all.put(properties[i], properties[i + 1]);
    }
    return Updates.newTable(
        formatVersion,
        folder.resolve(folderName).toString(),
        SCHEMA,
        SPEC,
        SortOrder.UNSORTED,
        all);
  }

  static SeracException lostReply() {
    return new SeracException(ErrorCode.COMMIT_OUTCOME_UNKNOWN, "The connection was reset.");
  }

  /** Lets another writer go first at the next commit. */
  void beforeNextCommit(Runnable rival) {
    script.add(
        send -> {
          rival.run();
          return send.get();
        });
  }

  /** Lets the next commit land, does something else, and loses the reply. */
  void loseNextReply(Runnable meanwhile) {
    script.add(
        send -> {
          send.get();
          meanwhile.run();
          throw lostReply();
        });
  }

  Table load() {
    return direct.loadTable(name);
  }

  Snapshot head() {
    return load().metadata().currentSnapshot().orElseThrow();
  }

  Table commit(Change change) {
    return new Committer(scripted, name).commit(load(), change);
  }

  Table commit(SnapshotChange.Builder change) {
    return commit(change.build());
  }

  Snapshot append(DataFile... files) {
    commit(SnapshotChange.builder().add(List.of(files)));
    return head();
  }

  /** A change by a statement that has read the table as it is now. */
  SnapshotChange.Builder reading() {
    return SnapshotChange.builder().readAt(head());
  }

  /** A stored file of ten rows. Its name is its own within the test. */
  DataFile data(String fileName, int part) {
    return file(DataFile.Content.DATA, fileName, part).build();
  }

  DataFile.Builder file(DataFile.Content content, String fileName, int part) {
    String location = folder.resolve("t/data/" + fileName).toString();
    direct.storage().write(location, new byte[100]);
    return DataFile.builder(content, location, FileFormat.PARQUET)
        .partition(0, Partition.of(part))
        .recordCount(10)
        .fileSizeBytes(100);
  }

  List<DataFile> vector(DataFile target, long... positions) {
    String location = folder.resolve("t/data/" + UUID.randomUUID() + ".puffin").toString();
    return VectorFiles.write(
        direct.storage(),
        location,
        List.of(new VectorFiles.Vector(target, PositionSet.of(positions))));
  }

  SnapshotChange.Builder masking(DataFile target, long... positions) {
    return reading().mask(List.of(task(target))).add(vector(target, positions));
  }

  FileTask task(DataFile file) {
    return TableScan.of(load()).plan().tasks().stream()
        .filter(task -> task.file().location().equals(file.location()))
        .findFirst()
        .orElseThrow();
  }

  List<String> liveNames() {
    return TableScan.of(load()).plan().tasks().stream()
        .map(task -> Path.of(task.file().location()).getFileName().toString())
        .sorted()
        .toList();
  }

  /** The names of the stored files that end so. */
  List<String> stored(String suffix) {
    List<String> names = new ArrayList<>();
    direct
        .storage()
        .list(
            folder.resolve("t").toString(),
            entry -> names.add(Path.of(entry.location()).getFileName().toString()));
    return names.stream().filter(each -> each.endsWith(suffix)).sorted().toList();
  }

  static Expression partIs(int part) {
    return Expression.In.of(Expression.Term.column(2, "part", Type.INT), List.of(part));
  }

  static SeracException fails(ErrorCode code, Executable action) {
    SeracException error = assertThrows(SeracException.class, action);
    assertEquals(code, error.code(), error.getMessage());
    return error;
  }

  @Override
  public void close() {
    direct.close();
  }
}
