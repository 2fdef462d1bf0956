package dev.serac.storage;

import static java.util.stream.Collectors.groupingBy;

import dev.serac.storage.hadoop.HadoopStorage;
import dev.serac.storage.local.LocalFileTree;
import dev.serac.storage.local.LocalStorage;
import dev.serac.storage.s3.S3Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** Hands each call to the kind of store that its location names. */
final class RoutingStorage implements Storage {
  private static final long serialVersionUID = 1L;

  private final StoreSettings settings;

  RoutingStorage(StoreSettings settings) {
    this.settings = settings;
  }

  @Override
  public byte[] readAll(String location) {
    return storeOf(location).readAll(location);
  }

  @Override
  public InputFile open(String location, long lengthBytes) {
    return storeOf(location).open(location, lengthBytes);
  }

  @Override
  public long length(String location) {
    return storeOf(location).length(location);
  }

  @Override
  public OutputFile create(String location) {
    return storeOf(location).create(location);
  }

  @Override
  public List<String> delete(Collection<String> locations) {
    List<String> failed = new ArrayList<>();
    for (List<String> ofOneStore : locations.stream().collect(groupingBy(this::rootOf)).values()) {
      failed.addAll(storeOf(ofOneStore.get(0)).delete(ofOneStore));
    }
    return failed;
  }

  @Override
  public void list(String folder, Consumer<Entry> visitor) {
    storeOf(folder).list(folder, visitor);
  }

  @Override
  public void removeEmptyFolders(String folder) {
    storeOf(folder).removeEmptyFolders(folder);
  }

  FileTree treeOf(String location) {
    Storage store = storeOf(location);
    if (store instanceof S3Storage bucket) {
      return bucket.tree();
    }
    return store instanceof HadoopStorage other ? other.tree() : new LocalFileTree();
  }

  /** As in Hadoop, a location without a scheme is on the default file system. */
  private String rootOf(String location) {
    Locations.Parts parts = Locations.parse(location);
    return (parts.scheme().isEmpty() ? Locations.parse(settings.defaultFileSystem()) : parts)
        .store();
  }

  private Storage storeOf(String location) {
    String root = rootOf(location);
    if (Locations.isLocal(root)) {
      return new LocalStorage();
    }
    return Locations.isS3(root) ? new S3Storage(settings, root) : new HadoopStorage(settings, root);
  }
}
