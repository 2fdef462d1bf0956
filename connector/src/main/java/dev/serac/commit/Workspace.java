package dev.serac.commit;

import com.google.common.collect.Sets;
import dev.serac.format.TableMetadata;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one change keeps from attempt to attempt: its snapshot id, the manifests that it can use
 * again, and the list of the files that it has written.
 */
public final class Workspace {
  private static final Logger LOG = LoggerFactory.getLogger(Workspace.class);

  private final UUID id = UUID.randomUUID();
  private final AtomicInteger filesNamed = new AtomicInteger();
  private final Map<Object, NewManifests> manifests = new ConcurrentHashMap<>();
  private final Map<Integer, Workspace> steps = new ConcurrentHashMap<>();
  private final Set<String> written;

  Workspace() {
    this(ConcurrentHashMap.newKeySet());
  }

  private Workspace(Set<String> written) {
    this.written = written;
  }

  /** The same in every attempt, so that one which landed unseen is known in the table's history. */
  public long snapshotId() {
    return (id.getMostSignificantBits() ^ id.getLeastSignificantBits()) & Long.MAX_VALUE;
  }

  /** The workspace of one step of a {@link Sequence}. */
  Workspace ofStep(int index) {
    return steps.computeIfAbsent(index, unused -> new Workspace(written));
  }

  public String newManifest(TableMetadata table) {
    return newFile(table, id + "-m" + filesNamed.getAndIncrement() + ".avro");
  }

  public String newManifestList(TableMetadata table) {
    return newFile(
        table, "snap-" + snapshotId() + "-" + filesNamed.getAndIncrement() + "-" + id + ".avro");
  }

  public String newVectorFile(TableMetadata table) {
    return newFile(table, id + "-" + filesNamed.getAndIncrement() + "-deletes.puffin");
  }

  /** The manifests that an earlier attempt made from equal inputs, or else new ones. */
  public NewManifests manifestsFrom(List<?> inputs, Supplier<NewManifests> writer) {
    NewManifests known = manifests.get(inputs);
    if (known == null) {
      known = writer.get();
      manifests.put(inputs, known);
    }
    return known;
  }

  /** After a failed attempt, whose manifests may not all have been stored. */
  public void forgetManifests() {
    manifests.clear();
  }

  void own(Collection<String> locations) {
    written.addAll(locations);
  }

  /** Never throws: the commit's outcome is settled, and a file left behind is only an orphan. */
  void deleteAllBut(Set<String> needed, Storage storage) {
    List<String> unused = List.copyOf(Sets.difference(written, needed));
    written.clear();
    try {
      if (!unused.isEmpty()) {
        storage.delete(unused);
      }
    } catch (RuntimeException failure) {
      LOG.warn(
          "Could not delete {} unused files, such as {}", unused.size(), unused.get(0), failure);
    }
  }

  private String newFile(TableMetadata table, String name) {
    String location = Locations.join(table.metadataFolder(), name);
    written.add(location);
    return location;
  }
}
