package dev.serac.extensions.ddl;

import dev.serac.extensions.plan.Plans;
import dev.serac.spark.ResolvedName;
import dev.serac.spark.version.VersionOptions;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.runtime.AbstractPartialFunction;

/**
 * Restates the options {@code snapshot-id}, {@code as-of-timestamp} and {@code tag} as Spark's own
 * time travel. A catalog never sees options, so the table would otherwise have today's columns.
 */
public final class ResolveVersionOptions extends Rule<LogicalPlan> {
  private final SparkSession session;

  public ResolveVersionOptions(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        new AbstractPartialFunction<>() {
          @Override
          public boolean isDefinedAt(LogicalPlan node) {
            return node instanceof UnresolvedRelation relation && hasSeracOptions(relation);
          }

          @Override
          public LogicalPlan apply(LogicalPlan node) {
            return restated((UnresolvedRelation) node);
          }
        });
  }

  private boolean hasSeracOptions(UnresolvedRelation relation) {
    return !relation.isStreaming()
        && VersionOptions.areIn(relation.options())
        && ResolvedName.of(session, Plans.list(relation.multipartIdentifier())).isSerac();
  }

  private static LogicalPlan restated(UnresolvedRelation relation) {
    VersionOptions given = new VersionOptions(relation.options());
    Map<String, String> options = new HashMap<>(relation.options().asCaseSensitiveMap());
    given.sparkVersion().ifPresent(v -> options.put(VersionOptions.VERSION_AS_OF, v));
    given.sparkTimestamp().ifPresent(t -> options.put(VersionOptions.TIMESTAMP_AS_OF, t));
    return new UnresolvedRelation(
        relation.multipartIdentifier(), new CaseInsensitiveStringMap(options), false);
  }
}
