package dev.serac.spark.write;

import dev.serac.commit.snapshot.ConflictCheck;
import dev.serac.expression.Expression;
import dev.serac.spark.convert.SparkFilters;
import dev.serac.spark.session.OpenTable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsDynamicOverwrite;
import org.apache.spark.sql.connector.write.SupportsOverwriteV2;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;

/** Takes down which kind of write Spark wants. */
public final class SeracWriteBuilder implements SupportsOverwriteV2, SupportsDynamicOverwrite {
  private final OpenTable table;
  private final LogicalWriteInfo info;
  private Function<WriteModes, WriteMode> mode = WriteModes::append;

  public SeracWriteBuilder(OpenTable table, LogicalWriteInfo info) {
    this.table = table;
    this.info = info;
  }

  /** Makes an append that is refused if one of the checks, if there are any, fails. */
  public SeracWriteBuilder appendUnmatched(Supplier<List<ConflictCheck>> checks) {
    mode = modes -> new WriteMode.AppendUnmatched(checks);
    return this;
  }

  @Override
  public WriteBuilder overwrite(Predicate[] predicates) {
    Expression filter = Expression.and(Arrays.stream(predicates).map(this::convert).toList());
    mode = modes -> modes.overwrite(filter);
    return this;
  }

  @Override
  public WriteBuilder truncate() {
    return overwrite(new Predicate[0]);
  }

  @Override
  public WriteBuilder overwriteDynamicPartitions() {
    mode = WriteModes::replacePartitions;
    return this;
  }

  @Override
  public Write build() {
    return new SeracWrite(table, info, mode);
  }

  private Expression convert(Predicate predicate) {
    return SparkFilters.convert(table.schema(), predicate)
        .orElseThrow(() -> WriteErrors.unusableOverwriteFilter(table.name(), predicate));
  }
}
