package dev.serac.spark.write.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.serac.format.Partition;
import dev.serac.format.PartitionPaths;
import dev.serac.format.PartitionSpec;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.session.OpenTable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Where a table's new data and delete files go. */
final class DataLocations implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Disks allow 255 bytes in a name and S3 1,024 in a key; a folder's name only helps people. */
  private static final int MAX_FOLDER_NAME = 200;

  private static final int MAX_PARTITION_PATH = 500;
  private static final int HASH_BITS = 20;

  private final String root;
  private final boolean hashed;
  private final boolean namesPartitions;
  private final String tableFolders;
  private final Map<Integer, PartitionSpec> specs;
  private final Map<Integer, Type.Struct> partitionTypes = new HashMap<>();

  DataLocations(OpenTable table) {
    TableMetadata metadata = table.metadata();
    Map<String, String> properties = metadata.properties();
    TableProperties.LOCATION_PROVIDER
        .in(properties)
        .ifPresent(
            name -> {
              throw FileErrors.customLocationProvider(
                  TableProperties.LOCATION_PROVIDER.key(), name);
            });
    String home = StringUtils.stripEnd(metadata.location(), "/");
    root =
        StringUtils.stripEnd(TableProperties.DATA_PATH.in(properties).orElse(home + "/data"), "/");
    hashed = TableProperties.OBJECT_STORAGE_ENABLED.in(properties);
    namesPartitions = !hashed || TableProperties.OBJECT_STORAGE_PARTITIONED_PATHS.in(properties);
    tableFolders = root.startsWith(home + "/") ? "" : lastTwoFolders(home);
    specs = new HashMap<>(metadata.specs());
    specs.forEach((id, spec) -> partitionTypes.put(id, metadata.partitionType(spec)));
  }

  /** The folder that holds every new file. */
  String root() {
    return root;
  }

  String of(int specId, Partition partition, String fileName) {
    PartitionSpec spec = specs.get(specId);
    Type.Struct type = partitionTypes.get(specId);
    if (spec == null || type == null || spec.isUnpartitioned() || !namesPartitions) {
      return of(fileName);
    }
    List<String> folders = new ArrayList<>();
    for (String folder : Splitter.on('/').split(PartitionPaths.of(type, spec, partition))) {
      folders.add(shortened(folder, MAX_FOLDER_NAME));
    }
    return of(shortened(String.join("/", folders), MAX_PARTITION_PATH) + "/" + fileName);
  }

  /** The location of a file that belongs to no one partition. */
  String of(String relativePath) {
    if (!hashed) {
      return root + "/" + relativePath;
    }
    int hash = Hashing.murmur3_32_fixed().hashString(relativePath, UTF_8).asInt();
    String bits = StringUtils.right(Integer.toBinaryString(hash | Integer.MIN_VALUE), HASH_BITS);
    String spread =
        String.join(
            "/",
            bits.substring(0, 4),
            bits.substring(4, 8),
            bits.substring(8, 12),
            bits.substring(12));
    String separator = namesPartitions || !tableFolders.isEmpty() ? "/" : "-";
    return root + "/" + spread + separator + tableFolders + relativePath;
  }

  /** Never ends in half of a percent escape, which other engines' URI parsers refuse. */
  private static String shortened(String path, int limit) {
    return path.length() <= limit
        ? path
        : path.substring(0, limit).replaceFirst("(%.?|/[^=]*)$", "");
  }

  /** Tells tables apart where they share one data path. */
  private static String lastTwoFolders(String location) {
    List<String> folders = Splitter.on('/').omitEmptyStrings().splitToList(location);
    return String.join("/", folders.subList(Math.max(1, folders.size() - 2), folders.size())) + "/";
  }
}
