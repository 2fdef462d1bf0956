package dev.serac.commit.evolve;

import static dev.serac.commit.evolve.Tables.after;
import static dev.serac.commit.evolve.Tables.assertRefused;
import static dev.serac.commit.evolve.Tables.by;
import static dev.serac.commit.evolve.Tables.path;
import static dev.serac.commit.evolve.Tables.table;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import java.util.List;
import org.junit.jupiter.api.Test;

class PartitionChangeTest {
  private static final PartitionTerm NAME = by(Transform.IDENTITY, "name");
  private static final PartitionTerm DAY = by(Transform.Time.DAY, "at");
  private static final PartitionTerm BUCKET = by(new Transform.Bucket(4), "id");

  @Test
  void aFieldThatIsAddedLaterHasItsSizeInItsName() {
    assertEquals(List.of("1000 id_bucket bucket[4]"), fields(table(2, BUCKET)));
    assertEquals(List.of("1000 id_bucket_4 bucket[4]"), fields(after(table(2), add(BUCKET))));
  }

  @Test
  void goingBackReusesTheFieldAndTheSpec() {
    TableMetadata base = table(2, NAME, DAY);

    TableMetadata table = after(base, drop("at_day"), add(DAY));

    assertEquals(base.spec(), table.spec());
    assertEquals(1001, table.lastPartitionId());
  }

  @Test
  void formatOneKeepsEveryFieldInItsPlace() {
    TableMetadata table = after(table(1, NAME, DAY), drop("name"), add(NAME));

    assertEquals(
        List.of("1000 name_1000 void", "1001 at_day day", "1002 name identity"), fields(table));
  }

  @Test
  void replacingAFieldByItselfRenamesIt() {
    PartitionTerm named = new PartitionTerm(DAY.term(), "day");

    TableMetadata table =
        after(table(2, DAY), new PartitionChange(DAY.term(), named, NameCase.INSENSITIVE));

    assertEquals(List.of("1000 day day"), fields(table));
  }

  @Test
  void onlyADroppedFieldGivesUpItsName() {
    TableMetadata table = after(table(2, BUCKET), drop("id_bucket"));
    PartitionTerm namesake = new PartitionTerm(DAY.term(), "id_bucket");

    assertEquals(
        List.of("id_bucket_1000", "id_bucket"),
        after(table, add(namesake)).unifiedPartitionType().fields().stream()
            .map(field -> field.name())
            .toList());
    assertRefused("id_bucket", table(2, BUCKET), add(namesake));
    assertRefused("name a partition field name", table, add(new PartitionTerm(DAY.term(), "name")));
  }

  @Test
  void aFieldNeedsOneFittingValuePerRow() {
    TableMetadata table = table(2, DAY);

    assertRefused("invalid source type string", table, add(by(Transform.Time.HOUR, "name")));
    assertRefused("array or a map", table, add(by(Transform.IDENTITY, "lines.element.qty")));
    assertRefused("Did you mean name?", table, add(by(Transform.IDENTITY, "nmae")));
    assertRefused("duplicate", table, add(DAY));
    assertRefused("[at_day]", table, drop("name"));
  }

  private static PartitionChange add(PartitionTerm term) {
    return new PartitionChange(null, term, NameCase.INSENSITIVE);
  }

  private static PartitionChange drop(String name) {
    return new PartitionChange(Term.identity(path(name)), null, NameCase.INSENSITIVE);
  }

  static List<String> fields(TableMetadata table) {
    return table.spec().fields().stream()
        .map(field -> field.fieldId() + " " + field.name() + " " + field.transform())
        .toList();
  }
}
