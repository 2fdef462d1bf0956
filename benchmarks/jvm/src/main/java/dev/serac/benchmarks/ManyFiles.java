package dev.serac.benchmarks;

import dev.serac.catalog.Catalog;
import dev.serac.catalog.Catalogs;
import dev.serac.catalog.Table;
import dev.serac.catalog.TableName;
import dev.serac.commit.Committer;
import dev.serac.commit.snapshot.SnapshotChange;
import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Metrics;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.scan.TableScan;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;

/**
 * Lists files that do not exist in a table of one real file, whose first column is a BIGINT that
 * counts from 0. They continue that count, so a query for a real row must plan its way past them.
 *
 * <p>The arguments are the namespace, the table, how many files it shall have, and the catalog's
 * options as KEY=VALUE.
 */
public final class ManyFiles {
  private static final int FILES_PER_COMMIT = 50_000;
  private static final int KEY_ID = 1;

  private ManyFiles() {}

  public static void main(String[] arguments) {
    TableName name = new TableName(List.of(arguments[0]), arguments[1]);
    long files = Long.parseLong(arguments[2]);
    Map<String, String> options =
        Arrays.stream(arguments)
            .skip(3)
            .map(option -> option.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    try (Catalog catalog = Catalogs.open("lakehouse", options, new Configuration(false))) {
      Committer committer = new Committer(catalog, name);
      Table table = committer.latest();
      DataFile real =
          TableScan.of(table).keepMetrics(MetricsProjection.all()).plan().tasks().get(0).file();
      for (long first = 1; first < files; first += FILES_PER_COMMIT) {
        List<DataFile> more =
            LongStream.range(first, Math.min(files, first + FILES_PER_COMMIT))
                .mapToObj(number -> like(real, number))
                .toList();
        table = committer.commit(table, SnapshotChange.builder().adopt(more).build());
      }
    }
  }

  private static DataFile like(DataFile real, long number) {
    long rows = real.recordCount();
    Map<Integer, ColumnMetrics> columns = new HashMap<>(real.metrics().columns());
    columns.put(
        KEY_ID,
        new ColumnMetrics(
            rows,
            rows,
            0L,
            null,
            Values.toBytes(Type.LONG, number * rows),
            Values.toBytes(Type.LONG, (number + 1) * rows - 1)));
    return real.toBuilder()
        .location(real.location().replace(".parquet", UUID.randomUUID() + ".parquet"))
        .metrics(new Metrics(columns))
        .build();
  }
}
