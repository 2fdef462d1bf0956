package dev.serac.extensions.parser;

import dev.serac.extensions.ddl.Descriptions;
import dev.serac.extensions.ddl.PlanAnalyze;
import dev.serac.extensions.ddl.ResolveVersionOptions;
import org.apache.spark.sql.SparkSessionExtensions;

/** Installs the extra DDL. */
public final class DdlExtensions {
  private DdlExtensions() {}

  public static void install(SparkSessionExtensions extensions) {
    extensions.injectParser(ParserProxy::before);
    // Hint rules run before any table is loaded.
    extensions.injectHintResolutionRule(ResolveVersionOptions::new);
    extensions.injectPlannerStrategy(session -> new Descriptions());
    extensions.injectPlannerStrategy(session -> new PlanAnalyze());
  }
}
