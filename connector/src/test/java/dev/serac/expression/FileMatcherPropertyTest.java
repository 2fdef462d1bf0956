package dev.serac.expression;

import static dev.serac.expression.RandomFilters.isTrue;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.format.ColumnMetrics;
import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.Metrics;
import dev.serac.format.PartitionField;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestWriter;
import dev.serac.scan.Fixtures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** "Might match" and "must match" against the rows themselves, for random files and filters. */
class FileMatcherPropertyTest {
  private static final int SEEDS = Integer.getInteger("serac.test.seeds", 2500);

  private int skipped;
  private int proved;

  @Test
  void metadataNeverContradictsTheRows() {
    List<Type> types =
        RandomFilters.VALUES.keySet().stream()
            .sorted(Comparator.comparing(Type::toString))
            .toList();
    for (int seed = 0; seed < SEEDS; seed++) {
      check(
          seed,
          new RandomFilters(
              new Random(seed * 7919L), Field.optional(1, "c", types.get(seed % types.size()))));
    }
    assertTrue(
        skipped > 5 * SEEDS && proved > 5 * SEEDS, skipped + " skipped, " + proved + " proved");
  }

  private void check(int seed, RandomFilters source) {
    Field column = source.column();
    Transform transform = source.transform();
    TableMetadata table =
        Fixtures.table(3, Schema.of(column), new PartitionField(1, 1000, "p", transform));
    Map<Optional<Object>, List<Object>> partitions = new LinkedHashMap<>();
    for (int i = source.random().nextInt(7); i >= 0; i--) {
      Object cell = source.random().nextInt(6) == 0 ? null : source.value();
      partitions
          .computeIfAbsent(
              Optional.ofNullable(transform.apply(column.type(), cell)), p -> new ArrayList<>())
          .add(cell);
    }
    Map<DataFile, List<Object>> files = new LinkedHashMap<>();
    partitions.forEach(
        (partition, cells) -> files.put(fileOf(source, partition.orElse(null), cells), cells));
    ManifestWriter writer = new ManifestWriter(table, 0, ManifestFile.Content.DATA, 1);
    files.keySet().forEach(writer::added);
    ManifestFile manifest = writer.finish("m").manifest();

    for (int i = 0; i < 12; i++) {
      Expression filter = source.filter(2);
      FileMatcher matcher = new FileMatcher(table, filter);
      files.forEach(
          (file, cells) -> {
            String what = "seed " + seed + ": " + filter + " on " + cells + " in " + transform;
            boolean any = cells.stream().anyMatch(cell -> isTrue(filter, cell));
            boolean all = cells.stream().allMatch(cell -> isTrue(filter, cell));
            assertTrue(
                !any
                    || (matcher.mightMatch(file)
                        && matcher.partitionMightMatch(file)
                        && matcher.mightMatch(manifest)),
                what);
            assertTrue(all || !(matcher.mustMatch(file) || matcher.partitionMustMatch(file)), what);
            // Deletes are loaded by partition and manifest, so these may never be the stricter
            // test.
            assertTrue(!matcher.mightMatch(file) || matcher.partitionMightMatch(file), what);
            for (Object cell : cells) {
              assertEquals(isTrue(filter, cell), isTrue(matcher.residual(file), cell), what);
              assertEquals(isTrue(filter, cell), new Matcher(filter).matches(id -> cell), what);
            }
            skipped += matcher.mightMatch(file) ? 0 : 1;
            proved += matcher.mustMatch(file) ? 1 : 0;
          });
    }
  }

  /** Its metrics may lack any part, and its bounds may be truncated. */
  private static DataFile fileOf(RandomFilters source, Object partition, List<Object> cells) {
    Type type = source.column().type();
    Random random = source.random();
    List<Object> values =
        cells.stream()
            .filter(cell -> ValueRange.of(cell).mayHaveValue())
            .sorted(Values.order(type))
            .toList();
    Object lower = values.isEmpty() ? null : values.get(0);
    Object upper = values.isEmpty() ? null : values.get(values.size() - 1);
    if (lower != null && (type.equals(Type.STRING) || type.equals(Type.BINARY))) {
      Transform cut = new Transform.Truncate(1 + random.nextInt(4));
      lower = cut.apply(type, lower);
      upper =
          upper.equals(cut.apply(type, upper)) ? upper : Bounds.afterPrefix(cut.apply(type, upper));
    }
    long nulls = cells.stream().filter(Objects::isNull).count();
    ColumnMetrics metrics =
        new ColumnMetrics(
            null,
            sometimes(random, (long) cells.size()),
            sometimes(random, nulls),
            sometimes(random, cells.size() - nulls - values.size()),
            lower == null ? null : sometimes(random, Values.toBytes(type, lower)),
            upper == null ? null : sometimes(random, Values.toBytes(type, upper)));
    return Fixtures.file(DataFile.Content.DATA, "file of " + partition, new Object[] {partition})
        .recordCount(cells.size())
        .metrics(random.nextInt(4) == 0 ? Metrics.NONE : new Metrics(Map.of(1, metrics)))
        .build();
  }

  private static <T> T sometimes(Random random, T value) {
    return random.nextInt(6) == 0 ? null : value;
  }
}
