package dev.serac.commit.drop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.serac.catalog.Catalog;
import dev.serac.catalog.Folders;
import dev.serac.catalog.TableName;
import dev.serac.error.SeracException;
import dev.serac.storage.Locations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Drops tables without their files, and remembers where each was. A record is a small file under
 * {@code <warehouse>/_dropped/} that holds the location of the table's last metadata file. A
 * catalog without a warehouse keeps none.
 */
public final class DropRecords {
  private static final Logger LOG = LoggerFactory.getLogger(DropRecords.class);

  /** One drop of a table, and the file that records it. */
  public record Dropped(String recordLocation, String metadataLocation) {}

  private final Catalog catalog;

  public DropRecords(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Returns whether there was such a table. A damaged one is dropped too, without a record. */
  public boolean drop(TableName name) {
    try {
      Optional<String> folder = folder(name);
      Optional<String> metadata = catalog.findTable(name).map(table -> table.metadataLocation());
      if (folder.isPresent() && metadata.isPresent()) {
        String file =
            String.format(Locale.ROOT, "%015d-%s", System.currentTimeMillis(), UUID.randomUUID());
        catalog.storage().write(Locations.join(folder.get(), file), metadata.get().getBytes(UTF_8));
      }
    } catch (SeracException e) {
      LOG.warn("undrop_table will not know the table {}: {}", name, e.getMessage());
    }
    return catalog.dropTable(name);
  }

  /** The last drop under this name. */
  public Optional<Dropped> latest(TableName name) {
    List<String> records = new ArrayList<>();
    folder(name).ifPresent(f -> catalog.storage().list(f, entry -> records.add(entry.location())));
    return records.stream()
        .max(Comparator.comparing(Locations::name))
        .map(file -> new Dropped(file, new String(catalog.storage().readAll(file), UTF_8)));
  }

  /** Removes the record of a table that has been brought back. */
  public void forget(Dropped dropped) {
    catalog.storage().delete(List.of(dropped.recordLocation()));
  }

  /** A hash, as a name may hold any character and be longer than a folder's may. */
  private Optional<String> folder(TableName given) {
    TableName name = catalog.canonical(given);
    String levels =
        catalog.name() + '\0' + String.join("\0", name.namespace()) + '\0' + name.name();
    String hash = Hashing.sha256().hashString(levels, UTF_8).toString();
    return catalog.options().warehouse().map(root -> Locations.join(root, Folders.DROPPED, hash));
  }
}
