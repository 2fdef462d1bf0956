package dev.serac.expression;

import static dev.serac.expression.Ranges.byTerm;

import dev.serac.expression.Expression.Term;
import dev.serac.format.DataFile;
import dev.serac.format.PartitionField;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.MetricsProjection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Matches a filter against the files and manifests of a table, whatever their partition spec.
 * Threads may share one. A delete file is judged by its partition, and an equality delete file also
 * by the metrics of its key columns.
 */
public final class FileMatcher {
  private final Matcher matcher;
  private final Map<Integer, StoredRanges> bySpec = new HashMap<>();

  public FileMatcher(TableMetadata table, Expression filter) {
    List<PartitionField> fields =
        table.specs().values().stream().flatMap(spec -> spec.fields().stream()).toList();
    this.matcher = new Matcher(filter, fields);
    table.specs().forEach((specId, spec) -> bySpec.put(specId, new StoredRanges(table, spec)));
  }

  /** The metrics that files must have been read with, or they can be judged by partition only. */
  public MetricsProjection metrics() {
    return MetricsProjection.of(matcher.fieldIds());
  }

  public boolean mightMatch(DataFile file) {
    return matcher.mightMatch(byTerm(term -> rangeOf(file, term)));
  }

  public boolean mustMatch(DataFile file) {
    return matcher.mustMatch(byTerm(term -> rangeOf(file, term)));
  }

  public Expression residual(DataFile file) {
    return matcher.residual(byTerm(term -> rangeOf(file, term)));
  }

  /** Whether any file of this file's partition might match. */
  public boolean partitionMightMatch(DataFile file) {
    return matcher.mightMatch(partitionOf(file));
  }

  /** Whether every file of this file's partition must match. */
  public boolean partitionMustMatch(DataFile file) {
    return matcher.mustMatch(partitionOf(file));
  }

  public boolean mightMatch(ManifestFile manifest) {
    StoredRanges stored = bySpec.get(manifest.specId());
    return stored == null || matcher.mightMatch(byTerm(term -> stored.ofManifest(manifest, term)));
  }

  /** For callers that keep the results of {@link #rangeOf} and match against those. */
  public Matcher matcher() {
    return matcher;
  }

  public ValueRange rangeOf(DataFile file, Term term) {
    return storedRanges(file).ofFile(file, term);
  }

  private Ranges partitionOf(DataFile file) {
    return byTerm(term -> storedRanges(file).ofPartition(file, term));
  }

  private StoredRanges storedRanges(DataFile file) {
    StoredRanges stored = bySpec.get(file.specId());
    if (stored == null) {
      throw new IllegalArgumentException("The table has no partition spec " + file.specId());
    }
    return stored;
  }
}
