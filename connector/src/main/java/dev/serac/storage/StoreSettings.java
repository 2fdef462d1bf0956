package dev.serac.storage;

import com.google.common.base.Ascii;
import dev.serac.format.properties.ValueType;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/**
 * All that an executor needs to reach a catalog's stores. It holds secrets, so it is a class with
 * no {@code toString} rather than a record.
 */
public final class StoreSettings implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final String ATTACHED_NAME = "serac.catalog.name";
  private static final String ATTACHED_OPTION = "serac.catalog.option.";
  private static final String HADOOP_OPTION = "hadoop.";
  private static final List<String> STORE_OPTIONS = List.of("s3.", "client.", "http-client.");

  /** Spark copies its own settings, with every catalog's passwords, into Hadoop's. */
  private static final List<String> NOT_FOR_FILE_SYSTEMS =
      List.of("spark.", "hive.", "yarn.", "mapred", "datanucleus.", "javax.jdo.");

  private final String catalogName;
  private final SortedMap<String, String> options = new TreeMap<>();
  private final SortedMap<String, String> hadoop = new TreeMap<>();

  private StoreSettings(String catalogName) {
    this.catalogName = catalogName;
  }

  public static StoreSettings of(
      String catalogName, Map<String, String> options, Configuration hadoop) {
    StoreSettings settings = new StoreSettings(catalogName);
    for (Map.Entry<String, String> entry : hadoop) {
      if (!startsWithAny(entry.getKey(), NOT_FOR_FILE_SYSTEMS)
          && !isDefault(hadoop, entry.getKey())) {
        settings.hadoop.put(entry.getKey(), entry.getValue());
      }
    }
    options.forEach(
        (key, value) -> {
          if (key.startsWith(HADOOP_OPTION)) {
            settings.hadoop.put(key.substring(HADOOP_OPTION.length()), value);
          } else if (startsWithAny(Ascii.toLowerCase(key), STORE_OPTIONS)) {
            settings.options.put(key, value.strip());
          }
        });
    return settings;
  }

  /** The options of a configuration to which {@link #attachOptions} was applied. */
  public static StoreSettings attachedTo(Configuration configuration) {
    StoreSettings settings = new StoreSettings(configuration.getRaw(ATTACHED_NAME));
    for (Map.Entry<String, String> entry : configuration) {
      if (entry.getKey().startsWith(ATTACHED_OPTION)) {
        settings.options.put(entry.getKey().substring(ATTACHED_OPTION.length()), entry.getValue());
      }
    }
    return settings;
  }

  /** For classes that Hadoop makes by name, and hands nothing but a configuration. */
  public void attachOptions(Configuration configuration) {
    configuration.set(ATTACHED_NAME, catalogName);
    options.forEach((key, value) -> configuration.set(ATTACHED_OPTION + key, value));
  }

  /** A catalog option, in any letter case. A blank one is not set. */
  public Optional<String> option(String key) {
    return options.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(key) && !entry.getValue().isEmpty())
        .map(Map.Entry::getValue)
        .findFirst();
  }

  public <T> Optional<T> option(String key, ValueType<T> type) {
    return option(key).map(text -> type.parse(sparkKey(key), text));
  }

  public boolean isOn(String key) {
    return option(key, ValueType.BOOLEAN).orElse(false);
  }

  /** The catalog options below a prefix, by the rest of their keys. */
  public SortedMap<String, String> optionsBelow(String prefix) {
    SortedMap<String, String> below = new TreeMap<>();
    options.forEach(
        (key, value) -> {
          if (Ascii.toLowerCase(key).startsWith(prefix)) {
            below.put(key.substring(prefix.length()), value);
          }
        });
    return below;
  }

  /** An option as the user writes it in Spark's configuration. */
  public String sparkKey(String option) {
    return "spark.sql.catalog." + catalogName + "." + option;
  }

  /** Whether the user or the cluster has set this Hadoop key. */
  public boolean overrides(String hadoopKey) {
    return hadoop.containsKey(hadoopKey);
  }

  /** Where a location without a scheme lives. */
  String defaultFileSystem() {
    return hadoop.getOrDefault(FileSystem.FS_DEFAULT_NAME_KEY, FileSystem.DEFAULT_FS).strip();
  }

  public Configuration newConfiguration() {
    Configuration configuration = new Configuration();
    hadoop.forEach(configuration::set);
    return configuration;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoreSettings that
        && catalogName.equals(that.catalogName)
        && options.equals(that.options)
        && hadoop.equals(that.hadoop);
  }

  @Override
  public int hashCode() {
    return Objects.hash(catalogName, options, hadoop);
  }

  /** Executors find Hadoop's thousand defaults in its own jars. */
  private static boolean isDefault(Configuration hadoop, String key) {
    String[] sources = hadoop.getPropertySources(key);
    return sources != null
        && sources.length > 0
        && sources[sources.length - 1].endsWith("-default.xml");
  }

  private static boolean startsWithAny(String key, List<String> prefixes) {
    return prefixes.stream().anyMatch(key::startsWith);
  }
}
