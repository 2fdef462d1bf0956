package dev.serac.procedures.imports;

import dev.serac.format.FileFormat;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;

/**
 * A folder of data files in Hive's layout, or a single file.
 *
 * @param partition the values that all its files share; folders such as {@code year=2024} add more
 */
record Folder(String location, FileFormat format, Map<String, String> partition)
    implements Serializable {
  /** These hold the log that says which of a folder's files count. */
  private static final Set<String> LOGS = Set.of("_delta_log", "_spark_metadata", ".hoodie");

  /** Leaves out what Spark does: empty files, and names that start with a dot or an underscore. */
  ArrayList<SourceFile> list(Storage storage) {
    ArrayList<SourceFile> files = new ArrayList<>();
    String root = Locations.normalise(location);
    storage.list(
        location,
        entry -> {
          String below = Locations.normalise(entry.location()).substring(root.length());
          List<String> names = List.of(below.split("/"));
          for (String name : names) {
            if (LOGS.contains(name)) {
              throw ImportErrors.managedByOtherFormat(location, name);
            }
          }
          if (entry.lengthBytes() > 0 && names.stream().noneMatch(Folder::isHidden)) {
            files.add(
                new SourceFile(entry.location(), entry.lengthBytes(), format, partitionOf(names)));
          }
        });
    if (files.isEmpty() && location.endsWith(format.extension())) {
      files.add(new SourceFile(location, storage.length(location), format, partition));
    }
    files.sort(Comparator.comparing(SourceFile::location));
    return files;
  }

  private Map<String, String> partitionOf(List<String> names) {
    Map<String, String> values = new LinkedHashMap<>(partition);
    for (String folder : names.subList(0, names.size() - 1)) {
      int equals = folder.indexOf('=');
      if (equals > 0) {
        values.putIfAbsent(
            ExternalCatalogUtils.unescapePathName(folder.substring(0, equals)),
            ExternalCatalogUtils.unescapePathName(folder.substring(equals + 1)));
      }
    }
    return values;
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.endsWith("._COPYING_");
  }
}
