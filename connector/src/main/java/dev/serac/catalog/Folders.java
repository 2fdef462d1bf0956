package dev.serac.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.serac.format.properties.ValueType;
import dev.serac.storage.Locations;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;

/** The folders that namespaces, tables and views get when the user names none. */
public final class Folders {
  /** The folder of a warehouse that keeps what is needed to bring dropped tables back. */
  public static final String DROPPED = "_dropped";

  /** With a suffix, still within the 255 bytes that file systems allow a name. */
  private static final int MAX_NAME_LENGTH = 200;

  private Folders() {}

  /** Nothing for a catalog without a warehouse. */
  public static Optional<String> ofNamespace(CatalogOptions options, List<String> namespace) {
    String[] levels = namespace.stream().map(Folders::escape).toArray(String[]::new);
    return options.warehouse().map(warehouse -> Locations.join(warehouse, levels));
  }

  /**
   * A folder named after the table, with a random suffix. Without one, a table that takes the name
   * of a renamed or dropped table would share its folder, and clean-up of either could hit both.
   */
  public static String ofNewTable(CatalogOptions options, String namespaceFolder, String name) {
    boolean unique = options.value("unique-table-location", ValueType.BOOLEAN).orElse(true);
    String suffix = unique ? "-" + UUID.randomUUID().toString().replace("-", "") : "";
    return Locations.join(namespaceFolder, escape(name) + suffix);
  }

  /** One level of a path, in ASCII, whatever the name holds. */
  public static String escape(String name) {
    String escaped = URLEncoder.encode(name, UTF_8).replace("*", "%2A").replace(".", "%2E");
    return StringUtils.left(escaped, MAX_NAME_LENGTH);
  }
}
