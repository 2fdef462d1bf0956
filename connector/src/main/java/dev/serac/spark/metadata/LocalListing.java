package dev.serac.spark.metadata;

import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** A row for each of a few things that the driver holds. */
record LocalListing<S>(Supplier<Collection<S>> things, List<Column<S>> columns)
    implements Listing.Local {
  @Override
  public StructType schema() {
    return Column.schema(columns);
  }

  @Override
  public List<InternalRow> rows(StructType wanted) {
    return things.get().stream().map(Column.project(columns, wanted)).toList();
  }
}
