package dev.serac.format.json;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.format.Requirement;
import dev.serac.format.Update;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UpdateJsonTest {
  @Test
  void everyUpdateAndRequirementHasAForm() {
    Stream.of(Update.class, Requirement.class)
        .flatMap(closed -> Stream.of(closed.getPermittedSubclasses()))
        .forEach(kind -> assertTrue(UpdateJson.knows(kind), kind.getName()));
  }

  @Test
  void aRefThatMustNotExistHasAnExplicitNull() {
    assertEquals(
        "{\"type\":\"assert-ref-snapshot-id\",\"ref\":\"b\",\"snapshot-id\":null}",
        UpdateJson.write(new Requirement.AssertRefSnapshotId("b", null)).toString());
  }
}
