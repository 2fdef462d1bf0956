package dev.serac.expression;

import dev.serac.expression.Expression.Term;
import dev.serac.format.DataFile;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestFile.FieldSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** What the partition values, summaries and metrics of one spec's files say about a term. */
final class StoredRanges {
  /** A partition field, by its place in the spec, with today's types. */
  private record Source(int position, PartitionField field, Type sourceType, Type resultType) {}

  private final List<Source> sources = new ArrayList<>();

  StoredRanges(TableMetadata table, PartitionSpec spec) {
    for (PartitionField field : spec.fields()) {
      Type type = table.latestField(field.sourceId()).map(f -> f.type()).orElse(Type.UNKNOWN);
      sources.add(new Source(sources.size(), field, type, field.transform().resultType(type)));
    }
  }

  ValueRange ofFile(DataFile file, Term term) {
    // A delete file's other columns need not hold what the rows that it deletes hold.
    boolean hasMetrics = file.isData() || file.equalityIds().contains(term.fieldId());
    ValueRange metrics =
        hasMetrics ? Bounds.ofMetrics(file, term.fieldId(), term.sourceType()) : ValueRange.UNKNOWN;
    return combine(term, metrics, position -> ValueRange.of(file.partition().value(position)));
  }

  ValueRange ofPartition(DataFile file, Term term) {
    return combine(
        term, ValueRange.UNKNOWN, position -> ValueRange.of(file.partition().value(position)));
  }

  ValueRange ofManifest(ManifestFile manifest, Term term) {
    List<FieldSummary> summaries = manifest.partitions();
    if (summaries.size() != sources.size()) {
      return ValueRange.UNKNOWN;
    }
    return combine(
        term,
        ValueRange.UNKNOWN,
        position -> Bounds.ofSummary(summaries.get(position), sources.get(position).resultType()));
  }

  private ValueRange combine(Term term, ValueRange metrics, IntFunction<ValueRange> partition) {
    ValueRange column = metrics;
    ValueRange stored = ValueRange.UNKNOWN;
    for (Source source : sources) {
      if (source.field().sourceId() != term.fieldId() || !isComparable(source, term)) {
        continue;
      }
      Transform transform = source.field().transform();
      ValueRange results = TransformRanges.ofStored(transform, partition.apply(source.position()));
      if (transform == Transform.IDENTITY) {
        // Readers take such a column from the partition, whatever the file holds.
        return TransformRanges.image(term.transform(), term.sourceType(), results);
      }
      if (transform.equals(term.transform())) {
        stored = results;
      }
      ValueRange implied = TransformRanges.preimage(transform, source.sourceType(), results);
      column = column.narrowedBy(implied, Bounds.order(term.sourceType()));
    }
    ValueRange image = TransformRanges.image(term.transform(), term.sourceType(), column);
    return stored.equals(ValueRange.UNKNOWN)
        ? image
        : image.narrowedBy(stored, Bounds.order(term.type()));
  }

  /** An old snapshot's filter may be on dates where partitions now read as timestamps. */
  private static boolean isComparable(Source source, Term term) {
    return Values.hasOrder(source.sourceType())
        && (source.sourceType().kind() == Type.Kind.DATE)
            == (term.sourceType().kind() == Type.Kind.DATE);
  }
}
