package dev.serac.spark.compat;

/** The versions of Spark that this build is for. */
final class Build {
  static final String SPARK_VERSIONS = "4.2 and later";

  private Build() {}

  static boolean fits(int minor) {
    return minor >= 2;
  }
}
