package dev.serac.catalog;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The namespaces of a catalog. The empty list is the root, which always exists. */
public interface Namespaces {
  String LOCATION = "location";

  boolean exists(List<String> namespace);

  /** The namespaces directly below this one, sorted, each with all its levels. */
  List<List<String>> list(List<String> parent);

  Map<String, String> properties(List<String> namespace);

  void create(List<String> namespace, Map<String, String> properties);

  /** Sets and removes properties in one step. */
  void alter(List<String> namespace, Map<String, String> updates, Collection<String> removals);

  /** Returns whether there was one. Fails with {@code NAMESPACE_NOT_EMPTY} if it holds anything. */
  boolean drop(List<String> namespace);
}
