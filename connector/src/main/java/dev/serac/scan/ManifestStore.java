package dev.serac.scan;

import com.google.common.collect.Iterables;
import dev.serac.catalog.Table;
import dev.serac.error.SeracException;
import dev.serac.expression.FileMatcher;
import dev.serac.format.Snapshot;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.manifest.Manifest;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestLists;
import dev.serac.format.manifest.ManifestWriter;
import dev.serac.format.manifest.MetricsProjection;
import dev.serac.storage.Storage;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A table's manifest lists and manifests, checked for damage and cached for the whole JVM: those
 * files never change. It is cheap to make, safe for threads, and can be sent to a task.
 */
public final class ManifestStore implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Roughly how much a compressed manifest grows in memory. */
  private static final int EXPANSION = 12;

  /** Decoding a larger manifest ahead of need would slow its commit down. */
  private static final int MAX_REMEMBERED_BYTES = 256 << 10;

  /** Roughly what a delete file takes in memory, with its location and its bounds. */
  private static final long DELETE_ENTRY_BYTES = 1536;

  private record ListKey(String location, long snapshotId) {}

  private record ManifestKey(String location, long lengthBytes) {}

  /** Entries inherit from the list's record, and their partitions are read as the spec's types. */
  private record EntriesKey(ManifestFile manifest, Type.Struct partitionType) {}

  private static final ByteBudgetCache<ListKey, List<ManifestFile>> LISTS =
      new ByteBudgetCache<>(64, list -> 512L * (1 + list.size()));
  private static final ByteBudgetCache<ManifestKey, Manifest> MANIFESTS =
      new ByteBudgetCache<>(12, Manifest::memoryBytes);
  private static final ByteBudgetCache<EntriesKey, List<ManifestEntry>> DELETES =
      new ByteBudgetCache<>(32, entries -> DELETE_ENTRY_BYTES * (1 + entries.size()));

  private final Storage storage;
  private final String tableName;
  private final int formatVersion;
  private final Map<Integer, Type.Struct> partitionTypes = new HashMap<>();

  public ManifestStore(Table table) {
    this(table.storage(), table.metadata(), table.name().toString());
  }

  public ManifestStore(Storage storage, TableMetadata table, String tableName) {
    this.storage = storage;
    this.tableName = tableName;
    this.formatVersion = table.formatVersion();
    table.specs().forEach((specId, spec) -> partitionTypes.put(specId, table.partitionType(spec)));
  }

  /** Empties the caches, so that this JVM reads as a new process would. */
  public static void forgetAll() {
    LISTS.clear();
    MANIFESTS.clear();
    DELETES.clear();
  }

  /** The manifests of a snapshot. Their counts are known, also where format 1 left them out. */
  public List<ManifestFile> manifests(Snapshot snapshot) {
    String list = snapshot.manifestList();
    String location = list == null ? String.join(",", snapshot.manifests()) : list;
    return LISTS.get(new ListKey(location, snapshot.snapshotId()), () -> readManifests(snapshot));
  }

  /** The manifests of several snapshots, each once, as the last of the snapshots lists it. */
  public List<ManifestFile> distinctManifests(Collection<Snapshot> snapshots) {
    Map<String, ManifestFile> byLocation = new LinkedHashMap<>();
    for (List<Snapshot> batch : Iterables.partition(snapshots, ParallelReads.MAX_THREADS)) {
      ParallelReads.map(batch, batch.size(), this::manifests)
          .forEach(list -> list.forEach(manifest -> byLocation.put(manifest.location(), manifest)));
    }
    return List.copyOf(byLocation.values());
  }

  /** As {@link #manifests}, but from the store even if they are cached. */
  public List<ManifestFile> readManifests(Snapshot snapshot) {
    String list = snapshot.manifestList();
    if (list == null) {
      return ParallelReads.map(
          snapshot.manifests(),
          Math.min(snapshot.manifests().size(), Runtime.getRuntime().availableProcessors()),
          location -> named(() -> describeUnlisted(location, snapshot)));
    }
    if (snapshot.otherFields().containsKey("key-id")) {
      throw ScanErrors.inTable(tableName, ScanErrors.encrypted(list));
    }
    List<ManifestFile> listed = named(() -> ManifestLists.read(snapshot, storage.readAll(list)));
    return listed.stream().allMatch(manifest -> manifest.counts() != null)
        ? listed
        : inParallel(listed, m -> m.counts() == null ? m.withCounts(manifest(m).counts()) : m);
  }

  /** Every entry, deleted ones too, in the manifest's order. */
  public List<ManifestEntry> entries(ManifestFile manifest, MetricsProjection metrics) {
    Manifest loaded = manifest(manifest);
    Type.Struct partitionType = partitionType(manifest);
    return named(() -> loaded.entries(manifest, partitionType, metrics).toList());
  }

  /** As {@link #entries}, but each is decoded only when it is reached. */
  public Stream<ManifestEntry> streamEntries(ManifestFile manifest, MetricsProjection metrics) {
    return manifest(manifest).entries(manifest, partitionType(manifest), metrics);
  }

  /** With all metrics. Each plan needs them all, so they are kept decoded if there is room. */
  Stream<ManifestEntry> liveDeletes(ManifestFile manifest) {
    Supplier<Stream<ManifestEntry>> live =
        () -> streamEntries(manifest, MetricsProjection.all()).filter(ManifestEntry::isLive);
    if (!DELETES.hasRoomFor(DELETE_ENTRY_BYTES * manifest.knownCounts().liveFiles())) {
      return live.get();
    }
    EntriesKey key = new EntriesKey(manifest, partitionType(manifest));
    return DELETES.get(key, () -> live.get().toList()).stream();
  }

  /** The live entries that might match. The matcher's own metrics need not be asked for. */
  public List<ManifestEntry> liveEntries(
      ManifestFile manifest, FileMatcher matcher, MetricsProjection metrics) {
    if (!manifest.mayHaveLiveFiles() || !matcher.mightMatch(manifest)) {
      return List.of();
    }
    return new ManifestSearch(this, manifest, matcher)
        .matches(metrics).stream().map(ManifestSearch.Match::entry).toList();
  }

  /** Applies a function that reads a manifest to each, on as many threads as pay off and fit. */
  public <T> List<T> inParallel(List<ManifestFile> manifests, Function<ManifestFile, T> read) {
    int uncached = 0;
    long longest = 1;
    for (ManifestFile manifest : manifests) {
      if (MANIFESTS.peek(keyOf(manifest)) == null) {
        uncached++;
        longest = Math.max(longest, manifest.lengthBytes());
      }
    }
    long fitting = Runtime.getRuntime().maxMemory() / 4 / EXPANSION / longest;
    int threads = (int) Math.min(Math.min(uncached, ParallelReads.MAX_THREADS), fitting);
    return ParallelReads.map(manifests, threads, read);
  }

  public ManifestFile write(String location, ManifestWriter writer) {
    ManifestWriter.Written written = writer.finish(location);
    storage.write(location, written.bytes());
    remember(written);
    return written.manifest();
  }

  public void writeList(Snapshot snapshot, List<ManifestFile> assigned) {
    storage.write(
        Objects.requireNonNull(snapshot.manifestList()),
        ManifestLists.write(formatVersion, snapshot, assigned));
    rememberList(snapshot, assigned);
  }

  /** Saves the next reader from fetching a manifest that the caller has stored. */
  public void remember(ManifestWriter.Written written) {
    if (written.bytes().length <= MAX_REMEMBERED_BYTES) {
      MANIFESTS.put(keyOf(written.manifest()), Manifest.read(written.manifest(), written.bytes()));
    }
  }

  /** Saves the next reader from fetching a manifest list that the caller has stored. */
  public void rememberList(Snapshot snapshot, List<ManifestFile> assigned) {
    ListKey key =
        new ListKey(Objects.requireNonNull(snapshot.manifestList()), snapshot.snapshotId());
    // Format 1 stores no sequence numbers, so they read back as 0 whatever was assigned.
    if (formatVersion > 1 || assigned.stream().allMatch(m -> m.sequenceNumber() == 0)) {
      LISTS.put(key, List.copyOf(assigned));
    }
  }

  /** Fetches and checks a manifest even if it is cached. */
  public Manifest readManifest(ManifestFile file) {
    if (file.keyMetadata() != null && file.keyMetadata().length() > 0) {
      throw ScanErrors.inTable(tableName, ScanErrors.encrypted(file.location()));
    }
    return named(() -> Manifest.read(file, storage.readAll(file.location())));
  }

  Manifest manifest(ManifestFile file) {
    return MANIFESTS.get(keyOf(file), () -> readManifest(file));
  }

  /** The types of the partition values in a manifest's entries and summaries. */
  public Type.Struct partitionType(ManifestFile manifest) {
    Type.Struct type = partitionTypes.get(manifest.specId());
    if (type == null) {
      throw ScanErrors.inTable(tableName, ScanErrors.unknownSpec(manifest));
    }
    return type;
  }

  private ManifestFile describeUnlisted(String location, Snapshot snapshot) {
    Manifest manifest = Manifest.readUnlisted(location, storage.readAll(location));
    ManifestFile file = manifest.describe(snapshot.snapshotId());
    MANIFESTS.put(keyOf(file), manifest);
    return file;
  }

  private <T> T named(Supplier<T> read) {
    try {
      return read.get();
    } catch (SeracException e) {
      throw ScanErrors.inTable(tableName, e);
    }
  }

  private static ManifestKey keyOf(ManifestFile manifest) {
    return new ManifestKey(manifest.location(), manifest.lengthBytes());
  }
}
