package dev.serac.procedures.orphans;

import dev.serac.procedures.Call;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** The files that are old enough to be removed, should the table not know them. */
final class Candidates {
  private Candidates() {}

  static JavaRDD<String> listed(
      Call call, Storage storage, List<String> folders, Instant olderThan) {
    long cutoffMillis = olderThan.toEpochMilli();
    return entries(call, storage, folders)
        .filter(file -> file.modifiedMillis() < cutoffMillis)
        .map(Storage.Entry::location);
  }

  /** All that are not hidden. Being records, they must be neither shuffled nor collected. */
  static JavaRDD<Storage.Entry> entries(Call call, Storage storage, List<String> folders) {
    return call.sparkContext()
        .parallelize(folders, folders.size())
        .flatMap(
            folder -> {
              List<Storage.Entry> files = new ArrayList<>();
              storage.list(folder, files::add);
              return files.stream().filter(file -> !isHidden(folder, file.location())).iterator();
            });
  }

  /** From a view with {@code file_path} and {@code last_modified}, such as a bucket's inventory. */
  static JavaRDD<String> inView(
      Call call, String view, String folder, Instant olderThan, PathMatching matching) {
    Dataset<Row> files = call.spark().table(view).select("file_path", "last_modified");
    if (!files.schema().apply(0).dataType().equals(DataTypes.StringType)
        || !files.schema().apply(1).dataType().equals(DataTypes.TimestampType)) {
      throw call.invalid(
          "the view %s has %s. Make file_path a string and last_modified a timestamp."
              .formatted(view, files.schema().toDDL()));
    }
    return files
        .where(functions.col("file_path").isNotNull())
        .where(functions.col("last_modified").lt(functions.lit(olderThan)))
        .javaRDD()
        .map(row -> row.getString(0))
        .filter(location -> matching.contains(folder, location));
  }

  /** Hadoop's convention, as for {@code _checkpoints}. A partition's folder may start so too. */
  private static boolean isHidden(String folder, String location) {
    String below = Locations.normalise(location).substring(Locations.normalise(folder).length());
    return Arrays.stream(below.split("/"))
        .anyMatch(name -> (name.startsWith("_") || name.startsWith(".")) && !name.contains("="));
  }
}
