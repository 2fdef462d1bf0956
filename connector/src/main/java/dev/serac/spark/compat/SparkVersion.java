package dev.serac.spark.compat;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import org.apache.spark.package$;
import org.apache.spark.util.VersionUtils;

/** The version of the Spark that runs this code. */
public final class SparkVersion {
  /** In full, such as 4.1.2. */
  public static final String NAME = package$.MODULE$.SPARK_VERSION();

  private static final int MAJOR = VersionUtils.majorVersion(NAME);
  private static final int MINOR = VersionUtils.minorVersion(NAME);

  public static final boolean SINCE_4_1 = MAJOR > 4 || (MAJOR == 4 && MINOR >= 1);

  private SparkVersion() {}

  /** Called at each way into Serac, before a missing method could fail with no hint at why. */
  public static void requireFit() {
    if (MAJOR != 4) {
      throw misfit("Serac needs Spark 4.");
    }
    if (!Build.fits(MINOR)) {
      throw misfit("Use dev.serac:serac-spark-4.%d_2.13 in its place.".formatted(MINOR));
    }
  }

  private static SeracException misfit(String remedy) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "This Serac jar is for Spark %s, but this is Spark %s. %s"
            .formatted(Build.SPARK_VERSIONS, NAME, remedy));
  }
}
