package dev.serac.commit;

import dev.serac.catalog.Table;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import java.util.Objects;

/**
 * Guards files that were written for a layout not yet committed. Made again on a newer base, the
 * same schema change may hand out other ids, and the files' values would show in other columns.
 */
record SameLayout(TableMetadata expected) implements Change {
  static boolean differs(TableMetadata before, TableMetadata after) {
    return before.currentSchemaId() != after.currentSchemaId()
        || before.defaultSpecId() != after.defaultSpecId()
        || before.defaultSortOrderId() != after.defaultSortOrderId();
  }

  @Override
  public Proposal proposeOn(Table base, Workspace workspace) {
    TableMetadata actual = base.metadata();
    if (!expected.schema().fieldIds().stream().allMatch(id -> sameField(actual.schema(), id))
        || !Objects.equals(actual.specs().get(expected.defaultSpecId()), expected.spec())
        || !Objects.equals(
            actual.sortOrders().get(expected.defaultSortOrderId()), expected.sortOrder())) {
      throw CommitErrors.layoutChanged(base);
    }
    return Proposal.NOTHING;
  }

  private boolean sameField(Schema actual, int id) {
    Field field = expected.schema().field(id).orElseThrow();
    boolean nested = !field.type().fields().isEmpty();
    return actual.fullName(id).equals(expected.schema().fullName(id))
        && (nested || actual.field(id).orElseThrow().type().equals(field.type()));
  }
}
