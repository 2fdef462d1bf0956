package dev.serac.error;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SpellingTest {
  private static final List<String> KNOWN = List.of("snapshot-id", "replaceWhere", "tag");

  @Test
  void caseAndSeparatorsMakeANearMiss() {
    assertEquals(Optional.of("snapshot-id"), Spelling.nearMiss("Snapshot_ID", KNOWN));
    assertEquals(Optional.of("replaceWhere"), Spelling.nearMiss("replace_wher", KNOWN));
  }

  @Test
  void aKnownNameAndAnUnrelatedOneAreNoNearMiss() {
    assertEquals(Optional.empty(), Spelling.nearMiss("tag", KNOWN));
    assertEquals(Optional.empty(), Spelling.nearMiss("lag", KNOWN));
    assertEquals(Optional.empty(), Spelling.nearMiss("checkpointLocation", KNOWN));
  }

  @Test
  void anErrorAlwaysOffersTheNearestName() {
    assertEquals(" Did you mean 'snapshot-id'?", Spelling.didYouMean("snapshot-number", KNOWN));
  }
}
