package dev.serac.spark.read;

import dev.serac.expression.Expression;
import dev.serac.format.Schema;
import dev.serac.scan.FileTask;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.session.OpenTable;
import java.util.List;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.internal.connector.SupportsPushDownCatalystFilters;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Builds a scan of exactly the version of the table that it is given. It takes Spark's own filter
 * expressions, because their translation for connectors loses casts and date functions.
 */
public final class SeracScanBuilder
    implements SupportsPushDownCatalystFilters,
        SupportsPushDownRequiredColumns,
        SupportsPushDownAggregates,
        SupportsPushDownLimit {
  private final OpenTable table;
  private final CaseInsensitiveStringMap given;
  private final ReadOptions options;
  private FileChoice files;
  private Expression rowFilter = Expression.TRUE;
  private Expression restriction = Expression.TRUE;
  private @Nullable StructType columns;
  private long limit = Long.MAX_VALUE;
  private boolean wholeFiles;
  private boolean plainQuery = true;
  private @Nullable Aggregation examined;
  private @Nullable Scan answer;
  private boolean aggregated;

  public SeracScanBuilder(OpenTable table, CaseInsensitiveStringMap options) {
    this.table = table;
    this.given = options;
    this.options = ReadOptions.of(table, options);
    this.files = FileChoice.of(table, options);
  }

  /**
   * Adds a filter that Spark does not evaluate, on any of the table's columns. It prunes files and
   * pages and drops rows; a few rows that do not match may remain.
   */
  public SeracScanBuilder restrict(Expression filter) {
    restriction = restriction.and(filter);
    files = files.where(filter);
    plainQuery = false;
    return this;
  }

  /** Gives each file to one task, which returns its rows together and in the order of position. */
  public SeracScanBuilder wholeFiles() {
    wholeFiles = true;
    plainQuery = false;
    return this;
  }

  /** Reads these files instead of the version's. It must be called before filters are pushed. */
  public SeracScanBuilder ofTasks(List<FileTask> tasks) {
    files = files.ofTasks(tasks);
    plainQuery = false;
    return this;
  }

  /** True for every row that the query can see: what was pushed down, and the restriction. */
  public Expression filter() {
    return files.filter();
  }

  @Override
  public Seq<org.apache.spark.sql.catalyst.expressions.Expression> pushFilters(
      Seq<org.apache.spark.sql.catalyst.expressions.Expression> conditions) {
    PushedFilters pushed = PushedFilters.push(files, CollectionConverters.asJava(conditions));
    files = pushed.files();
    rowFilter = rowFilter.and(pushed.rowFilter());
    return CollectionConverters.asScala(pushed.forSpark()).toList();
  }

  /** Spark only logs these. The scan's description shows the filter. */
  @Override
  public Predicate[] pushedFilters() {
    return new Predicate[0];
  }

  @Override
  public void pruneColumns(StructType required) {
    columns = required;
  }

  /** Spark offers aggregates and limits only when it has no filter left to evaluate. */
  @Override
  public boolean supportCompletePushDown(Aggregation aggregation) {
    if (!aggregation.equals(examined)) {
      examined = aggregation;
      answer =
          plainQuery && options.pushAggregates()
              ? MetadataAggregates.answer(aggregation, files).orElse(null)
              : null;
    }
    return answer != null;
  }

  @Override
  public boolean pushAggregation(Aggregation aggregation) {
    aggregated = supportCompletePushDown(aggregation);
    return aggregated;
  }

  @Override
  public boolean pushLimit(int rows) {
    limit = plainQuery ? rows : limit;
    return plainQuery;
  }

  @Override
  public Scan build() {
    return aggregated && answer != null ? answer : buildScan();
  }

  /** The scan of the table's rows, which is what {@link #build} gives unless it was aggregated. */
  public SeracScan buildScan() {
    StructType readSchema = columns == null ? SparkTypes.toSpark(table.schema()) : columns;
    Schema projection = ColumnPruning.project(table, readSchema);
    SparkTypes.requireUsable(projection);
    return new SeracScan(
        new ScanRequest(
            files, projection, rowFilter, restriction, limit, wholeFiles, plainQuery, options),
        readSchema,
        given);
  }
}
