package dev.serac.storage;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Hands each call to the storage of the longest prefix of its location. */
final class PrefixStorage implements Storage {
  private static final long serialVersionUID = 1L;

  private final Map<String, Storage> byPrefix;

  /** One of the prefixes is empty. */
  PrefixStorage(Map<String, Storage> byPrefix) {
    this.byPrefix = new HashMap<>(byPrefix);
  }

  @Override
  public byte[] readAll(String location) {
    return storageOf(location).readAll(location);
  }

  @Override
  public InputFile open(String location, long lengthBytes) {
    return storageOf(location).open(location, lengthBytes);
  }

  @Override
  public long length(String location) {
    return storageOf(location).length(location);
  }

  @Override
  public OutputFile create(String location) {
    return storageOf(location).create(location);
  }

  @Override
  public List<String> delete(Collection<String> locations) {
    return locations.stream().collect(groupingBy(this::storageOf)).entrySet().stream()
        .flatMap(group -> group.getKey().delete(group.getValue()).stream())
        .toList();
  }

  @Override
  public void list(String folder, Consumer<Entry> visitor) {
    storageOf(Locations.join(folder, "")).list(folder, visitor);
  }

  @Override
  public void removeEmptyFolders(String folder) {
    storageOf(Locations.join(folder, "")).removeEmptyFolders(folder);
  }

  private Storage storageOf(String location) {
    String spelled = withOneS3Scheme(location);
    return byPrefix.entrySet().stream()
        .filter(entry -> spelled.startsWith(withOneS3Scheme(entry.getKey())))
        .max(Comparator.comparingInt(entry -> withOneS3Scheme(entry.getKey()).length()))
        .orElseThrow()
        .getValue();
  }

  private static String withOneS3Scheme(String location) {
    return Locations.isS3(location) ? "s3" + location.substring(location.indexOf(':')) : location;
  }
}
