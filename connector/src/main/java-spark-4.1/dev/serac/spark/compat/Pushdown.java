package dev.serac.spark.compat;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.v2.FileScanBuilder;
import org.apache.spark.sql.internal.connector.SupportsPushDownCatalystFilters;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Map$;
import scala.collection.immutable.Seq;
import scala.collection.immutable.Vector$;

/** Spark 4.0 pushes Catalyst's filters only into its own file sources, so there we pose as one. */
public final class Pushdown {
  private Pushdown() {}

  /** Every scan builder passes through here on its way to Spark. */
  public static <B extends SupportsPushDownRequiredColumns & SupportsPushDownCatalystFilters>
      ScanBuilder into(B builder) {
    return SparkVersion.SINCE_4_1 ? builder : new AsFileSource<>(SparkSession.active(), builder);
  }

  private static final class AsFileSource<
          B extends SupportsPushDownRequiredColumns & SupportsPushDownCatalystFilters>
      extends FileScanBuilder implements SupportsPushDownAggregates, SupportsPushDownLimit {
    private final B builder;

    AsFileSource(SparkSession spark, B builder) {
      super(spark, noFiles(spark), new StructType());
      this.builder = builder;
    }

    @Override
    public Seq<Expression> pushFilters(Seq<Expression> filters) {
      return builder.pushFilters(filters);
    }

    @Override
    public Predicate[] pushedFilters() {
      return builder.pushedFilters();
    }

    @Override
    public void pruneColumns(StructType required) {
      builder.pruneColumns(required);
    }

    @Override
    public boolean supportCompletePushDown(Aggregation aggregation) {
      return builder instanceof SupportsPushDownAggregates able
          && able.supportCompletePushDown(aggregation);
    }

    @Override
    public boolean pushAggregation(Aggregation aggregation) {
      return builder instanceof SupportsPushDownAggregates able
          && able.pushAggregation(aggregation);
    }

    @Override
    public boolean pushLimit(int rows) {
      return builder instanceof SupportsPushDownLimit able && able.pushLimit(rows);
    }

    @Override
    public Scan build() {
      return builder.build();
    }

    private static InMemoryFileIndex noFiles(SparkSession spark) {
      return new InMemoryFileIndex(
          spark,
          Vector$.MODULE$.empty(),
          Map$.MODULE$.empty(),
          Option.empty(),
          NoopCache$.MODULE$,
          Option.apply(PartitionSpec.emptySpec()),
          Option.empty());
    }
  }
}
