package dev.serac.spark.metadata;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.serac.expression.Expression;
import dev.serac.spark.convert.SparkFilters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.internal.connector.SupportsPushDownCatalystFilters;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;

/** Takes the columns that a query needs, and its filters as hints for skipping files. */
final class MetadataScanBuilder
    implements SupportsPushDownRequiredColumns, SupportsPushDownCatalystFilters {
  private final String name;
  private final Listing listing;
  private StructType wanted;
  private Expression filter = Expression.TRUE;

  MetadataScanBuilder(String name, Listing listing) {
    this.name = name;
    this.listing = listing;
    this.wanted = listing.schema();
  }

  @Override
  public void pruneColumns(StructType required) {
    wanted = required;
  }

  @Override
  public Seq<org.apache.spark.sql.catalyst.expressions.Expression> pushFilters(
      Seq<org.apache.spark.sql.catalyst.expressions.Expression> filters) {
    if (listing instanceof Listing.Distributed distributed) {
      for (var condition : asJava(filters)) {
        filter = filter.and(SparkFilters.weaken(distributed.prunable(), condition));
      }
    }
    return filters;
  }

  @Override
  public Predicate[] pushedFilters() {
    return new Predicate[0];
  }

  @Override
  public Scan build() {
    return listing instanceof Listing.Distributed distributed
        ? new DistributedScan(name, distributed, wanted, filter)
        : new DriverScan(name, (Listing.Local) listing, wanted);
  }

  private record DriverScan(String description, Listing.Local listing, StructType readSchema)
      implements LocalScan {
    @Override
    public InternalRow[] rows() {
      return listing.rows(readSchema).toArray(InternalRow[]::new);
    }
  }

  private record DistributedScan(
      String name, Listing.Distributed listing, StructType readSchema, Expression filter)
      implements Scan, Batch {
    @Override
    public String description() {
      return name + " [filter=" + filter + "]";
    }

    @Override
    public Batch toBatch() {
      return this;
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
      return ColumnarSupportMode.UNSUPPORTED;
    }

    @Override
    public InputPartition[] planInputPartitions() {
      return listing.splits(filter, readSchema).toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
      return new SplitReader.Factory(readSchema);
    }
  }
}
