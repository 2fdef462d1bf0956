package dev.serac.catalog;

import java.io.Serializable;
import java.util.List;

/** The name of a table or a view within its catalog. */
public record TableName(List<String> namespace, String name) implements Serializable {
  public TableName {
    namespace = List.copyOf(namespace);
  }

  @Override
  public String toString() {
    return namespace.isEmpty() ? name : String.join(".", namespace) + "." + name;
  }
}
