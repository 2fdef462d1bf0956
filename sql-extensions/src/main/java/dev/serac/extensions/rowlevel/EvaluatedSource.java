package dev.serac.extensions.rowlevel;

import com.google.common.base.Throwables;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.expression.Expression;
import dev.serac.extensions.plan.Plans;
import dev.serac.extensions.rowlevel.SourceSummary.KeyColumn;
import dev.serac.spark.compat.ScalaCalls;
import dev.serac.spark.rowlevel.Foresight;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.session.Rdds;
import dev.serac.spark.session.StatementReads;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeMap$;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.math.BigInt;

/**
 * A MERGE's source, evaluated once and kept on the executors.
 *
 * <p>The rows' lineage is cut. If it were not, a lost block would be computed again, perhaps with
 * keys that the summary lacks; this way the statement fails instead, and starts over. Spark still
 * computes a block twice if it is lost before the cut, or if its task is speculated, so whatever is
 * read must also have the checksum of what was summarised.
 */
record EvaluatedSource(LogicalPlan rows, Foresight.Source summary, @Nullable RDD<byte[]> blocks)
    implements AutoCloseable {
  private static final String LOST_BLOCK = "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND";
  private static final String CHANGED_BLOCK =
      "A part of the MERGE's source was computed twice, and gave other rows. Run the statement"
          + " again, with spark.speculation off if it is on.";

  static EvaluatedSource of(
      SparkSession spark, LogicalPlan query, MergeJoin join, OpenTable target) {
    List<NamedExpression> columns = new ArrayList<>(usedColumns(query, join.source()));
    List<KeyColumn> keys = new ArrayList<>();
    for (MergeJoin.Key key : join.needsWholeTarget() ? List.<MergeJoin.Key>of() : join.keys()) {
      var value = join.guardedValue(key);
      keys.add(
          new KeyColumn(
              key.term(),
              key.matchesNull(),
              new BoundReference(columns.size(), value.dataType(), true)));
      columns.add(Plans.alias(value, "__key_" + keys.size()));
    }
    LogicalPlan projected = new Project(Plans.seq(columns), join.source());
    projected.setAnalyzed();
    QueryExecution execution = Plans.execution(spark, projected);
    StructType rowType = projected.schema();

    LogicalPlan rows;
    SourceSummary summary;
    RDD<byte[]> blocks = null;
    if (execution.optimizedPlan() instanceof LocalRelation local) {
      rows = new LocalRelation(projected.output(), local.data(), false, Option.empty());
      summary =
          new SourceSummary(keys, KeySummary.BUDGET_BYTES)
              .addRows(
                  RowBlocks.unpack(
                      RowBlocks.pack(Plans.list(local.data()).iterator(), rowType),
                      columns.size()));
    } else {
      Kept kept =
          SQLExecution.withNewExecutionId(
              execution, Option.apply("MERGE source"), () -> keep(execution, rowType, keys));
      blocks = kept.blocks();
      summary = kept.summary();
      rows = relation(spark, projected, kept);
    }
    return new EvaluatedSource(
        rows,
        new Foresight.Source(
            join.needsWholeTarget() ? Expression.TRUE : summary.toFilter(),
            StatementReads.of(execution.tracker()).filtersOn(target),
            join.inserts() ? summary.bytes() : 0),
        blocks);
  }

  /** Whether a run failed because the rows that were summarised are gone. */
  static boolean wasLost(Exception failure) {
    return Throwables.getCausalChain(failure).stream()
        .map(cause -> String.valueOf(cause.getMessage()))
        .anyMatch(message -> message.contains(LOST_BLOCK) || message.contains(CHANGED_BLOCK));
  }

  boolean readsTarget() {
    return !summary.targetReads().isEmpty();
  }

  @Override
  public void close() {
    if (blocks != null) {
      blocks.unpersist(false);
    }
  }

  /** {@code checksums} has one for each partition. */
  private record Kept(RDD<byte[]> blocks, SourceSummary summary, long[] checksums) {}

  private record Part(SourceSummary summary, long checksum) implements Serializable {}

  private static Kept keep(QueryExecution execution, StructType rowType, List<KeyColumn> keys) {
    RDD<byte[]> blocks =
        Rdds.mapPartitions(execution.toRdd(), rows -> RowBlocks.pack(rows, rowType));
    blocks.localCheckpoint();
    try {
      long share = KeySummary.BUDGET_BYTES / Math.max(1, blocks.getNumPartitions());
      Kept kept = summarize(blocks, rowType.size(), keys, share);
      return kept.summary().couldBeExact()
          ? summarize(blocks, rowType.size(), keys, KeySummary.BUDGET_BYTES)
          : kept;
    } catch (Exception failure) {
      blocks.unpersist(false);
      throw failure;
    }
  }

  private static Kept summarize(
      RDD<byte[]> blocks, int width, List<KeyColumn> keys, long budgetBytes) {
    List<Part> parts =
        Rdds.run(
            blocks,
            part -> {
              AtomicLong checksum = new AtomicLong();
              SourceSummary summary =
                  new SourceSummary(keys, budgetBytes)
                      .addRows(RowBlocks.unpack(RowBlocks.summing(part, checksum::set), width));
              return new Part(summary, checksum.get());
            });
    SourceSummary whole = new SourceSummary(keys, KeySummary.BUDGET_BYTES);
    parts.forEach(part -> whole.addAll(part.summary()));
    return new Kept(blocks, whole, parts.stream().mapToLong(Part::checksum).toArray());
  }

  private static Iterator<byte[]> checked(Iterator<byte[]> blocks, long expected) {
    return RowBlocks.summing(
        blocks,
        checksum -> {
          if (checksum != expected) {
            throw new SeracException(ErrorCode.INVALID_DATA, CHANGED_BLOCK);
          }
        });
  }

  private static LogicalPlan relation(SparkSession spark, LogicalPlan projected, Kept kept) {
    int width = projected.output().size();
    long[] checksums = kept.checksums();
    RDD<InternalRow> rows =
        Rdds.mapPartitionsWithIndex(
            kept.blocks(),
            (index, part) -> RowBlocks.unpack(checked(part, checksums[index]), width));
    Statistics size =
        new Statistics(
            BigInt.apply(kept.summary().bytes()),
            Option.apply(BigInt.apply(kept.summary().rows())),
            AttributeMap$.MODULE$.empty(),
            false);
    return ScalaCalls.construct(
        LogicalRDD.class,
        projected.output(),
        rows,
        new UnknownPartitioning(0),
        Plans.seq(List.of()),
        false,
        Option.empty(),
        spark,
        Option.apply(size),
        Option.empty());
  }

  /** The source's columns that the join and the plan above it read. */
  private static List<Attribute> usedColumns(LogicalPlan query, LogicalPlan source) {
    AttributeSet used = query.references();
    for (LogicalPlan node = query; !(node instanceof Join); ) {
      node = node.children().head();
      used = used.$plus$plus(node.references());
    }
    return Plans.list(source.output()).stream().filter(used::contains).distinct().toList();
  }
}
