package dev.serac.commit.upkeep;

import dev.serac.expression.Bounds;
import dev.serac.expression.ValueRange;
import dev.serac.format.Field;
import dev.serac.format.SortField;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.scan.FileTask;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays a partition's files out along the first sort key that varies within it. */
record KeyRanges(int fieldId, Type source, Transform transform) {
  record Range(@Nullable Object lower, @Nullable Object upper) {
    static final Range UNKNOWN = new Range(null, null);
  }

  private record Bounded<T>(T file, Object lower, Object upper) {}

  /** Empty if the table is unsorted, or if no bounds can show the order of that key. */
  static Optional<KeyRanges> of(TableMetadata table) {
    Optional<SortField> first =
        table.sortOrder().fields().stream().filter(key -> !isPartitionKey(key, table)).findFirst();
    return first
        .filter(
            key ->
                !(key.transform() instanceof Transform.Bucket
                    || key.transform() instanceof Transform.Unknown))
        .flatMap(
            key ->
                table
                    .schema()
                    .field(key.sourceId())
                    .map(Field::type)
                    .filter(Values::hasOrder)
                    .map(type -> new KeyRanges(key.sourceId(), type, key.transform())));
  }

  Range rangeOf(FileTask task) {
    ValueRange values = Bounds.ofMetrics(task.file(), fieldId, source);
    Object lower = transform.apply(source, values.lower());
    Object upper = transform.apply(source, values.upper());
    return lower == null || upper == null ? Range.UNKNOWN : new Range(lower, upper);
  }

  /**
   * The files in the order of the key, with those that overlap in one cluster. Files that only
   * touch do not overlap. Each file without bounds is a cluster of its own, at the end.
   */
  <T> List<List<T>> clusters(List<T> files, Function<T, Range> rangeOf) {
    Comparator<Object> order = Bounds.order(transform.resultType(source));
    List<Bounded<T>> ranges = new ArrayList<>();
    List<List<T>> unbounded = new ArrayList<>();
    for (T file : files) {
      Range range = rangeOf.apply(file);
      Object lower = range.lower();
      Object upper = range.upper();
      if (lower == null || upper == null) {
        unbounded.add(List.of(file));
      } else {
        ranges.add(new Bounded<>(file, lower, upper));
      }
    }
    ranges.sort(
        Comparator.comparing(Bounded<T>::lower, order).thenComparing(Bounded::upper, order));
    List<List<T>> clusters = new ArrayList<>();
    Object reach = null;
    for (Bounded<T> range : ranges) {
      if (reach == null || order.compare(range.lower(), reach) >= 0) {
        clusters.add(new ArrayList<>());
      }
      clusters.get(clusters.size() - 1).add(range.file());
      reach = reach == null || order.compare(range.upper(), reach) > 0 ? range.upper() : reach;
    }
    clusters.addAll(unbounded);
    return clusters;
  }

  private static boolean isPartitionKey(SortField key, TableMetadata table) {
    return table.spec().fields().stream()
        .anyMatch(
            field ->
                field.sourceId() == key.sourceId() && field.transform().equals(key.transform()));
  }
}
