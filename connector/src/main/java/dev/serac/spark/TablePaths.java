package dev.serac.spark;

import dev.serac.storage.Locations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Tables by location. Spark reaches a table only through a catalog, so these get one too. */
final class TablePaths {
  private static final String CATALOG = "serac_path";

  private TablePaths() {}

  static boolean isPath(String text) {
    return text.contains("/") && !text.contains("`");
  }

  /** From a location, with a metadata table or a version after {@code #} if there is one. */
  static ResolvedName resolve(SparkSession session, String text) {
    String key = "spark.sql.catalog." + CATALOG;
    if (!session.conf().contains(key)) {
      session.conf().set(key + ".type", "path");
      session.conf().set(key, SeracCatalog.class.getName());
    }
    int mark = text.lastIndexOf('#');
    boolean hasSuffix = mark > text.lastIndexOf('/');
    String location = qualified(session, hasSuffix ? text.substring(0, mark) : text);
    return ResolvedName.of(
        session,
        hasSuffix
            ? List.of(CATALOG, location, text.substring(mark + 1))
            : List.of(CATALOG, location));
  }

  /** As in Hadoop, a path without a scheme is on the default file system. */
  private static String qualified(SparkSession session, String location) {
    if (location.matches("[a-zA-Z][\\w+.-]+:/.*")) {
      return Locations.trim(location);
    }
    try {
      FileSystem files = FileSystem.get(session.sessionState().newHadoopConf());
      return files.makeQualified(new Path(null, null, location)).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
