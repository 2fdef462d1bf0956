package dev.serac.commit.snapshot;

import static dev.serac.format.properties.TableProperties.MANIFEST_TARGET_SIZE;

import dev.serac.commit.NewManifests;
import dev.serac.commit.Workspace;
import dev.serac.format.DataFile;
import dev.serac.format.Metrics;
import dev.serac.format.TableMetadata;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.manifest.ManifestFile;
import dev.serac.format.manifest.ManifestWriter;
import dev.serac.format.manifest.MetricsProjection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the manifests of one snapshot. What an earlier attempt wrote is used again. */
final class ManifestEditor {
  /** What the files of one manifest have in common. */
  private record Kind(ManifestFile.Content content, int specId) {
    static Kind of(DataFile file) {
      return new Kind(
          file.isData() ? ManifestFile.Content.DATA : ManifestFile.Content.DELETES, file.specId());
    }

    static Kind of(ManifestFile manifest) {
      return new Kind(manifest.content(), manifest.specId());
    }
  }

  private final Head head;
  private final TableMetadata table;
  private final Workspace workspace;
  private final Uploads uploads;
  private final long targetBytes;

  ManifestEditor(Head head, Workspace workspace, Uploads uploads) {
    this.head = head;
    this.table = head.metadata();
    this.workspace = workspace;
    this.uploads = uploads;
    this.targetBytes = MANIFEST_TARGET_SIZE.in(table.properties());
  }

  List<ManifestFile> listing(List<DataFile> added, @Nullable Long dataSequenceNumber) {
    long sequenceNumber =
        dataSequenceNumber == null ? ManifestEntry.UNASSIGNED : dataSequenceNumber;
    List<ManifestFile> manifests = new ArrayList<>();
    added.stream()
        .collect(Collectors.groupingBy(Kind::of, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (kind, files) -> {
              List<?> inputs =
                  List.of(table.formatVersion(), files.stream().map(DataFile::key).toList());
              manifests.addAll(
                  workspace
                      .manifestsFrom(inputs, () -> list(kind, files, sequenceNumber))
                      .manifests());
            });
    return manifests;
  }

  /** A copy of the manifest in which these files are marked as deleted. */
  NewManifests without(ManifestFile manifest, Set<DataFile.Key> removed) {
    return workspace.manifestsFrom(
        List.of(table.formatVersion(), manifest, removed),
        () -> {
          ManifestWriter writer = writer(Kind.of(manifest));
          List<DataFile> marked = new ArrayList<>();
          for (ManifestEntry entry : head.store().entries(manifest, MetricsProjection.all())) {
            if (entry.isLive() && removed.contains(entry.file().key())) {
              writer.deleted(entry);
              marked.add(entry.file().toBuilder().metrics(Metrics.NONE).build());
            } else if (entry.isLive()) {
              writer.existing(entry);
            }
          }
          return new NewManifests(List.of(store(writer)), marked);
        });
  }

  /** The same list, where small manifests of one kind are merged once there are enough of them. */
  List<ManifestFile> merged(List<ManifestFile> manifests, int minCount) {
    if (manifests.size() < minCount) {
      return manifests;
    }
    // Manifests past half the target are left alone: each merge would copy them for little gain.
    Map<ManifestFile, List<ManifestFile>> successors = new HashMap<>();
    manifests.stream()
        .filter(manifest -> manifest.lengthBytes() <= targetBytes / 2)
        .collect(Collectors.groupingBy(Kind::of))
        .values()
        .stream()
        .filter(small -> small.size() >= minCount)
        .flatMap(small -> bins(small).stream())
        .filter(bin -> bin.size() > 1)
        .forEach(
            bin -> {
              bin.forEach(manifest -> successors.put(manifest, List.of()));
              successors.put(
                  bin.get(0),
                  workspace
                      .manifestsFrom(List.of(table.formatVersion(), bin), () -> merge(bin))
                      .manifests());
            });
    return manifests.stream()
        .flatMap(manifest -> successors.getOrDefault(manifest, List.of(manifest)).stream())
        .toList();
  }

  private NewManifests list(Kind kind, List<DataFile> files, long dataSequenceNumber) {
    List<ManifestFile> manifests = new ArrayList<>();
    ManifestWriter writer = writer(kind);
    for (DataFile file : files) {
      if (writer.entryCount() > 0 && writer.sizeInBytes() >= targetBytes) {
        manifests.add(store(writer));
        writer = writer(kind);
      }
      writer.added(file, dataSequenceNumber);
    }
    manifests.add(store(writer));
    return new NewManifests(manifests, List.of());
  }

  /** Neighbours stay together, so that the files of a table keep the order of their age. */
  private List<List<ManifestFile>> bins(List<ManifestFile> manifests) {
    List<List<ManifestFile>> bins = new ArrayList<>();
    long bytes = 0;
    for (ManifestFile manifest : manifests) {
      if (bins.isEmpty() || bytes + manifest.lengthBytes() > targetBytes) {
        bins.add(new ArrayList<>());
        bytes = 0;
      }
      bins.get(bins.size() - 1).add(manifest);
      bytes += manifest.lengthBytes();
    }
    return bins;
  }

  private NewManifests merge(List<ManifestFile> bin) {
    // This snapshot's own manifests may be among them.
    uploads.await();
    ManifestWriter writer = writer(Kind.of(bin.get(0)));
    for (List<ManifestEntry> entries :
        head.store().inParallel(bin, each -> head.store().entries(each, MetricsProjection.all()))) {
      for (ManifestEntry entry : entries) {
        if (entry.snapshotId() == workspace.snapshotId()) {
          writer.add(entry);
        } else if (entry.isLive()) {
          writer.existing(entry);
        }
      }
    }
    return new NewManifests(List.of(store(writer)), List.of());
  }

  private ManifestWriter writer(Kind kind) {
    return new ManifestWriter(table, kind.specId(), kind.content(), workspace.snapshotId());
  }

  private ManifestFile store(ManifestWriter writer) {
    ManifestWriter.Written written = writer.finish(workspace.newManifest(table));
    uploads.start(
        () -> head.table().storage().write(written.manifest().location(), written.bytes()));
    head.store().remember(written);
    return written.manifest();
  }
}
