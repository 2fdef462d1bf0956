package dev.serac.spark.metadata;

import dev.serac.expression.Expression;
import dev.serac.format.Schema;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** The columns and rows of one metadata table. */
sealed interface Listing {
  StructType schema();

  default Reach reach() {
    return Reach.SNAPSHOT;
  }

  /** Rows that the driver already holds. Spark reads them without starting a job. */
  non-sealed interface Local extends Listing {
    List<InternalRow> rows(StructType wanted);
  }

  /** Rows that executors read from files. */
  non-sealed interface Distributed extends Listing {
    /** The columns whose filters let it skip files, at their places in {@link #schema}. */
    Schema prunable();

    /** May return rows that do not match the filter: Spark applies it again. */
    List<Split> splits(Expression filter, StructType wanted);
  }
}
