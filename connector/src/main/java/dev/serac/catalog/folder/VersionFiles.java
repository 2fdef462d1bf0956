package dev.serac.catalog.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.pointer.MetadataFiles;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.storage.FileTree;
import dev.serac.storage.Locations;
import dev.serac.storage.Storage;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files {@code metadata/v<N>.metadata.json} of a table's folder. Whoever gives its file the
 * next number has committed. {@code version-hint.text} only saves listing them, and may lag.
 */
record VersionFiles(Storage storage, FileTree tree, String folder) {
  private static final Logger LOG = LoggerFactory.getLogger(VersionFiles.class);
  private static final String HINT = "version-hint.text";
  private static final List<String> EXTENSIONS =
      List.of(".metadata.json", ".gz.metadata.json", ".metadata.json.gz");
  private static final Pattern NUMBERED = Pattern.compile("v(\\d{1,9})(\\..*)");
  private static final Pattern OF_A_CATALOG = Pattern.compile("\\d+-.*\\.metadata\\.json(\\.gz)?");

  static boolean isMetadataFile(String location) {
    return EXTENSIONS.stream().anyMatch(location::endsWith);
  }

  /** The location of the newest. */
  Optional<String> current() {
    Optional<String> newest = hinted().or(this::listed);
    for (Optional<String> next = newest; next.isPresent(); next = find(numberOf(next.get()) + 1)) {
      newest = next;
    }
    return newest;
  }

  /** Whether the folder is that of a table whose current version only some catalog knows. */
  boolean belongToACatalog() {
    return tree.names(metadataFolder()).stream().anyMatch(OF_A_CATALOG.asMatchPredicate());
  }

  /** Where the version after {@code previous} goes. */
  String next(@Nullable String previous, String codec) {
    return location(previous == null ? 1 : numberOf(previous) + 1, MetadataFiles.extension(codec));
  }

  /**
   * Makes a version the current one, with the failures of {@link FileTree#publish}.
   *
   * @param precondition run at the last moment, to refuse the commit by throwing
   */
  void publish(String location, byte[] content, Runnable precondition) {
    String draft = writeDraft(content);
    try {
      precondition.run();
      try {
        tree.publish(draft, location);
      } catch (SeracException e) {
        throw e.code() == ErrorCode.STORE_UNAVAILABLE
            ? CatalogErrors.outcomeUnknown(folder, StringUtils.stripEnd(e.getMessage(), "."), e)
            : e;
      }
    } catch (RuntimeException failure) {
      storage.delete(List.of(draft));
      throw failure;
    }
  }

  /** The commit has landed, so this cannot fail it. */
  void writeHint(String current) {
    try {
      String draft = writeDraft(String.valueOf(numberOf(current)).getBytes(UTF_8));
      tree.replace(draft, Locations.join(metadataFolder(), HINT));
    } catch (RuntimeException e) {
      LOG.warn("Could not update {} of {}: {}", HINT, folder, e.getMessage());
    }
  }

  private String writeDraft(byte[] content) {
    String draft = Locations.join(metadataFolder(), UUID.randomUUID() + ".tmp");
    storage.write(draft, content);
    return draft;
  }

  private Optional<String> hinted() {
    try {
      String text = new String(storage.readAll(Locations.join(metadataFolder(), HINT)), UTF_8);
      return Optional.ofNullable(Ints.tryParse(text.strip())).flatMap(this::find);
    } catch (SeracException missingOrBeingReplaced) {
      return Optional.empty();
    }
  }

  private Optional<String> listed() {
    return tree.names(metadataFolder()).stream()
        .filter(name -> numberOf(name) >= 0)
        .max(Comparator.comparingInt(VersionFiles::numberOf))
        .map(name -> Locations.join(metadataFolder(), name));
  }

  private Optional<String> find(int number) {
    return EXTENSIONS.stream().map(ext -> location(number, ext)).filter(tree::exists).findFirst();
  }

  private String location(int number, String extension) {
    return Locations.join(metadataFolder(), "v" + number + extension);
  }

  private String metadataFolder() {
    return Locations.join(folder, "metadata");
  }

  /** Negative for any other file. */
  private static int numberOf(String location) {
    Matcher name = NUMBERED.matcher(Locations.name(location));
    return name.matches() && EXTENSIONS.contains(name.group(2))
        ? Integer.parseInt(name.group(1))
        : -1;
  }
}
