package dev.serac.spark;

import dev.serac.extensions.aggregate.DecimalSums;
import dev.serac.extensions.columnar.ColumnarWrites;
import dev.serac.extensions.parser.DdlExtensions;
import dev.serac.extensions.rowlevel.RowLevelExtensions;
import dev.serac.extensions.views.ViewExtensions;
import dev.serac.spark.compat.SparkVersion;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** The class to name in {@code spark.sql.extensions}: extra DDL and planner rules. */
public final class SeracExtensions implements Function1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    SparkVersion.requireFit();
    // One line for each package of dev.serac.extensions.
    extensions.injectPreCBORule(session -> new DecimalSums());
    extensions.injectColumnar(session -> new ColumnarWrites());
    DdlExtensions.install(extensions);
    RowLevelExtensions.install(extensions);
    ViewExtensions.install(extensions);
    return BoxedUnit.UNIT;
  }
}
