package dev.serac.extensions.rowlevel;

import org.apache.spark.sql.SparkSessionExtensions;

public final class RowLevelExtensions {
  private RowLevelExtensions() {}

  public static void install(SparkSessionExtensions extensions) {
    extensions.injectResolutionRule(session -> new CheckRowLevelSchema());
    extensions.injectResolutionRule(session -> new RewriteBeforeMetadataColumns());
    extensions.injectPostHocResolutionRule(session -> new DropSparkPruning());
    extensions.injectPostHocResolutionRule(session -> new ScanMetadataColumns());
    extensions.injectPostHocResolutionRule(session -> new MarkExplained());
    extensions.injectPlanNormalizationRule(session -> new PrepareRowLevel());
    extensions.injectQueryStagePrepRule(session -> new BucketedMerge());
  }
}
