package dev.serac.spark.compat;

import org.apache.spark.sql.connector.read.ScanBuilder;

/** These versions of Spark push Catalyst's filters into any scan builder that takes them. */
public final class Pushdown {
  private Pushdown() {}

  public static ScanBuilder into(ScanBuilder builder) {
    return builder;
  }
}
