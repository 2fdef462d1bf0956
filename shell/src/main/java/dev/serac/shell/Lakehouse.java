package dev.serac.shell;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** The Spark session of the shell: local, with {@code lakehouse.default} as current namespace. */
final class Lakehouse {
  static final String WAREHOUSE_KEY = "spark.sql.catalog.lakehouse.warehouse";

  private static final String EXTENSIONS_KEY = "spark.sql.extensions";
  private static final String EXTENSIONS = "dev.serac.spark.SeracExtensions";

  private Lakehouse() {}

  static SparkSession start(Flags flags) {
    SparkSession.Builder builder = SparkSession.builder();
    settings(flags).forEach(builder::config);
    SparkSession spark = builder.getOrCreate();
    spark.sql("CREATE NAMESPACE IF NOT EXISTS lakehouse.default");
    spark.sql("USE lakehouse.default");
    return spark;
  }

  /** The shell's defaults, overridden by {@code --conf}. */
  static Map<String, String> settings(Flags flags) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("spark.app.name", "serac");
    settings.put("spark.master", "local[*]");
    settings.put("spark.ui.enabled", "false");
    settings.put(
        "spark.ui.showConsoleProgress",
        System.getProperty("serac.shell.errors-to-terminal", "false"));
    settings.put("spark.sql.catalog.lakehouse", "dev.serac.spark.SeracCatalog");
    settings.put("spark.sql.defaultCatalog", "lakehouse");
    settings.put("spark.sql.sources.default", "iceberg");
    if (flags.conf().getOrDefault("spark.master", "local").startsWith("local")) {
      // Nothing needs to reach this process, and a laptop's own host name often does not resolve.
      settings.put("spark.driver.host", "127.0.0.1");
      settings.put("spark.driver.bindAddress", "127.0.0.1");
      // Spark's 200 suit a cluster. On one machine they are mostly the cost of starting tasks.
      int cores = Runtime.getRuntime().availableProcessors();
      settings.put("spark.sql.shuffle.partitions", String.valueOf(4 * cores));
    }
    settings.putAll(flags.conf());
    settings.put(WAREHOUSE_KEY, flags.warehouse());
    settings.merge(
        EXTENSIONS_KEY,
        EXTENSIONS,
        (theirs, ours) -> theirs.contains(ours) ? theirs : ours + "," + theirs);
    return settings;
  }
}
