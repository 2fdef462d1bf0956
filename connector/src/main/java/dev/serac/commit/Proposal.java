package dev.serac.commit;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import dev.serac.format.Update;
import java.util.List;
import java.util.Set;

/**
 * One attempt at a change.
 *
 * @param updates empty if there is nothing to commit
 * @param neededFiles the new files that the table refers to if these updates land
 */
public record Proposal(List<Update> updates, Set<String> neededFiles) {
  public static final Proposal NOTHING = of(List.of());

  public Proposal {
    updates = List.copyOf(updates);
    neededFiles = Set.copyOf(neededFiles);
  }

  public static Proposal of(List<Update> updates) {
    return new Proposal(updates, Set.of());
  }

  /** These updates, followed by those of {@code next}. */
  public Proposal then(Proposal next) {
    return new Proposal(
        ImmutableList.<Update>builder().addAll(updates).addAll(next.updates).build(),
        Sets.union(neededFiles, next.neededFiles));
  }
}
