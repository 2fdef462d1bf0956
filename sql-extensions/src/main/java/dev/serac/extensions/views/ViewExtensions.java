package dev.serac.extensions.views;

import org.apache.spark.sql.SparkSessionExtensions;

/** The way in for {@code SeracExtensions}. */
public final class ViewExtensions {
  private ViewExtensions() {}

  public static void install(SparkSessionExtensions extensions) {
    // Spark's own resolution refuses view statements, so they are taken first, among the hints. One
    // whose name is an IDENTIFIER() clause gets its name only later, during resolution.
    extensions.injectHintResolutionRule(ResolveViewStatements::new);
    extensions.injectResolutionRule(ResolveViewStatements::new);
    extensions.injectResolutionRule(ResolveViewReferences::new);
  }
}
