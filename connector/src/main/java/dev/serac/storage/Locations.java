package dev.serac.storage;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Locations as table metadata holds them. They look like URIs but are plain text: {@code %20},
 * {@code ?} and {@code #} are characters of a name.
 */
public final class Locations {
  /** A scheme has two letters or more, so that {@code C:/data} is a path. */
  private static final Pattern ROOT = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]+):(?://([^/]*))?");

  private static final Set<String> S3_SCHEMES = Set.of("s3", "s3a", "s3n");
  private static final CharMatcher SLASH = CharMatcher.is('/');

  /** A location taken apart. What it lacks is empty, and the scheme is in lower case. */
  public record Parts(String scheme, String authority, String path) {
    boolean isS3() {
      return S3_SCHEMES.contains(scheme);
    }

    boolean isLocal() {
      return scheme.isEmpty() || scheme.equals("file");
    }

    /** Names the store, alike for all of its spellings. */
    String store() {
      return isLocal() ? "file:" : (isS3() ? "s3" : scheme) + "://" + authority;
    }
  }

  private Locations() {}

  /** Appends names to a folder, with one slash between them. */
  public static String join(String folder, String... names) {
    String joined = folder;
    for (String name : names) {
      String trimmed = trim(joined);
      joined = trimmed + (trimmed.endsWith("/") ? "" : "/") + SLASH.trimLeadingFrom(name);
    }
    return joined;
  }

  /** Drops trailing slashes, but for that of a file system's root. */
  public static String trim(String folder) {
    String trimmed = SLASH.trimTrailingFrom(folder);
    Parts parts = parse(folder);
    boolean isRoot = parts.authority().isEmpty() && SLASH.matchesAllOf(parts.path());
    return isRoot ? folder : trimmed;
  }

  /** What follows the last slash. */
  public static String name(String location) {
    String trimmed = trim(location);
    return trimmed.substring(trimmed.lastIndexOf('/') + 1);
  }

  /** What precedes the last slash. */
  public static String parent(String location) {
    String trimmed = trim(location);
    return trim(trimmed.substring(0, trimmed.lastIndexOf('/') + 1));
  }

  /**
   * One spelling for all that name the same file, for comparing: {@code s3a://b/k/} gives {@code
   * s3://b/k}, and both {@code /a//b} and {@code file:///a/b} give {@code file:/a/b}.
   */
  public static String normalise(String location) {
    Parts parts = parse(location);
    String path =
        parts.isLocal()
            ? localPath(location).toString().replace(File.separatorChar, '/')
            : parts.path();
    return trim(parts.store() + path);
  }

  /** Whether both are on the local disk, in one bucket, or on one Hadoop file system. */
  public static boolean sameStore(String first, String second) {
    return parse(first).store().equals(parse(second).store());
  }

  /** Whether a location is this folder, or lies below it. */
  public static boolean contains(String folder, String location) {
    return join(normalise(location), "").startsWith(join(normalise(folder), ""));
  }

  /** Whether one of two folders contains the other. */
  public static boolean overlap(String first, String second) {
    return contains(first, second) || contains(second, first);
  }

  /** Whether a location has the scheme {@code file}, or none. */
  public static boolean isLocal(String location) {
    return parse(location).isLocal();
  }

  public static boolean isS3(String location) {
    return parse(location).isS3();
  }

  /** The absolute path of a location for which {@link #isLocal} holds. */
  public static Path localPath(String location) {
    Parts parts = parse(location);
    if (!parts.authority().isEmpty() && !parts.authority().equalsIgnoreCase("localhost")) {
      throw StorageErrors.localFileWithHost(location, parts.authority());
    }
    try {
      return Path.of(parts.path()).toAbsolutePath().normalize();
    } catch (InvalidPathException failure) {
      throw StorageErrors.invalidLocalPath(location, failure);
    }
  }

  public static Parts parse(String location) {
    Matcher root = ROOT.matcher(location);
    if (!root.lookingAt()) {
      return new Parts("", "", location);
    }
    String authority = root.group(2) == null ? "" : root.group(2);
    return new Parts(Ascii.toLowerCase(root.group(1)), authority, location.substring(root.end()));
  }
}
