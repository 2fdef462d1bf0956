package dev.serac.procedures.orphans;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.serac.storage.Locations;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Splits a location into a path and a store, so that all spellings of one file compare equal. */
record PathMatching(Map<String, String> schemes, Map<String, String> authorities)
    implements Serializable {
  record Key(String store, String path) {}

  static final PathMatching DEFAULT = of(Map.of(), Map.of());

  /** Each key lists, between commas, the spellings that mean its value. */
  static PathMatching of(Map<String, String> equalSchemes, Map<String, String> equalAuthorities) {
    return new PathMatching(
        flatten(equalSchemes, scheme -> Locations.isS3(scheme + "://bucket") ? "s3" : scheme),
        flatten(equalAuthorities, authority -> authority));
  }

  Key keyOf(String location) {
    if (Locations.isLocal(location)) {
      return key("file", "", realPath(location));
    }
    String normal = Locations.normalise(location) + "/";
    int authority = normal.indexOf("://") + "://".length();
    int path = normal.indexOf('/', authority);
    return key(
        normal.substring(0, authority - "://".length()),
        normal.substring(authority, path),
        normal.substring(path));
  }

  boolean contains(String folder, String location) {
    Key outer = keyOf(folder);
    Key inner = keyOf(location);
    return outer.store().equals(inner.store()) && inner.path().startsWith(outer.path() + "/");
  }

  private Key key(String scheme, String authority, String path) {
    String host = authority.toLowerCase(Locale.ROOT);
    // Hadoop's listings drop repeated slashes, which a manifest may have.
    String plain =
        CharMatcher.is('/').trimTrailingFrom(CharMatcher.is('/').collapseFrom(path, '/'));
    return new Key(
        schemes.getOrDefault(scheme, scheme) + "://" + authorities.getOrDefault(host, host), plain);
  }

  /** Files written through a symbolic link would otherwise all look like orphans without it. */
  private static String realPath(String location) {
    try {
      return Locations.localPath(location).toRealPath().toString();
    } catch (IOException missing) {
      return Locations.localPath(location).toString();
    }
  }

  private static Map<String, String> flatten(
      Map<String, String> equal, UnaryOperator<String> normal) {
    UnaryOperator<String> clean = name -> normal.apply(name.strip().toLowerCase(Locale.ROOT));
    Map<String, String> flat = new HashMap<>();
    equal.forEach(
        (spellings, meaning) ->
            Splitter.on(',')
                .split(spellings)
                .forEach(one -> flat.put(clean.apply(one), clean.apply(meaning))));
    return flat;
  }
}
