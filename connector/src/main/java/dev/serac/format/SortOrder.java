package dev.serac.format;

import java.io.Serializable;
import java.util.List;

/** The order of the rows within a file. */
public record SortOrder(int orderId, List<SortField> fields) implements Serializable {
  public static final SortOrder UNSORTED = new SortOrder(0, List.of());

  public SortOrder {
    fields = List.copyOf(fields);
    if (orderId == 0 && !fields.isEmpty()) {
      throw new IllegalArgumentException("Order 0 means unsorted, but has fields " + fields);
    }
  }

  public boolean isUnsorted() {
    return fields.isEmpty();
  }
}
