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

/** Lays a partition's files out along the first sort key that varies within it. */
record KeyRanges(int fieldId, Type source, Transform transform) {
  private record Range(FileTask task, Object lower, Object upper) {}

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

  /**
   * The files in the order of the key, with those that overlap in one cluster. Files that only
   * touch do not overlap. Each file without bounds is a cluster of its own, at the end.
   */
  List<List<FileTask>> clusters(List<FileTask> files) {
    Comparator<Object> order = Bounds.order(transform.resultType(source));
    List<Range> ranges = new ArrayList<>();
    List<List<FileTask>> unbounded = new ArrayList<>();
    for (FileTask task : files) {
      ValueRange values = Bounds.ofMetrics(task.file(), fieldId, source);
      Object lower = transform.apply(source, values.lower());
      Object upper = transform.apply(source, values.upper());
      if (lower == null || upper == null) {
        unbounded.add(List.of(task));
      } else {
        ranges.add(new Range(task, lower, upper));
      }
    }
    ranges.sort(Comparator.comparing(Range::lower, order).thenComparing(Range::upper, order));
    List<List<FileTask>> clusters = new ArrayList<>();
    Object reach = null;
    for (Range range : ranges) {
      if (reach == null || order.compare(range.lower(), reach) >= 0) {
        clusters.add(new ArrayList<>());
      }
      clusters.get(clusters.size() - 1).add(range.task());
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
