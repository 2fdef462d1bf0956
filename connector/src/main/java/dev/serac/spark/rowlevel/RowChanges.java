package dev.serac.spark.rowlevel;

import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.Schema;
import dev.serac.format.Transform;
import dev.serac.spark.compat.Pushdown;
import dev.serac.spark.read.SeracScanBuilder;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.files.Replacements;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.DeltaWrite;
import org.apache.spark.sql.connector.write.DeltaWriteBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsDelta;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A DELETE, UPDATE or MERGE as Spark plans it: a scan, and a write of the changed rows alone. */
public final class RowChanges implements SeracOperation, SupportsDelta {
  private final OpenTable table;
  private final Command command;
  private final Foresight foresight;
  private final Treatment treatment;
  private final TargetScan scan;

  public RowChanges(OpenTable table, Command command, Foresight foresight) {
    Replacements.requireUnhidden(table, List.of(ReservedFields.FILE, ReservedFields.POSITION));
    this.table = table;
    this.command = command;
    this.foresight = foresight;
    this.treatment = Treatment.of(table, command);
    this.scan = new TargetScan(table, command, foresight);
  }

  @Override
  public Command command() {
    return command;
  }

  @Override
  public OpenTable table() {
    return table;
  }

  @Override
  public Foresight foresight() {
    return foresight;
  }

  /** Spark's plan was made for this table, so the other must call for the same plan. */
  @Override
  public SeracOperation on(OpenTable other, Foresight known) {
    RowChanges again = new RowChanges(other, command, known);
    boolean samePlan =
        again.treatment == treatment
            && again.carriesRowIds() == carriesRowIds()
            && other.schema().asStruct().equals(table.schema().asStruct());
    if (!samePlan) {
      throw RowLevelErrors.tableChanged(table.name());
    }
    return again;
  }

  @Override
  public NamedReference[] rowId() {
    return new NamedReference[] {
      reference(ReservedFields.FILE), reference(ReservedFields.POSITION)
    };
  }

  @Override
  public NamedReference[] requiredMetadataAttributes() {
    return carriesRowIds()
        ? new NamedReference[] {reference(ReservedFields.ROW_ID)}
        : new NamedReference[0];
  }

  /** The new version of a masked row is routed and sorted like any other new row. */
  @Override
  public boolean representUpdateAsDeleteAndInsert() {
    return treatment != Treatment.REPLACE;
  }

  /** Whether every updated row stays in its file when only these top-level columns are assigned. */
  public boolean editsInPlace(Set<Integer> assigned) {
    Schema schema = table.schema();
    return treatment == Treatment.REPLACE
        && table.metadata().specs().values().stream()
            .flatMap(spec -> spec.fields().stream())
            .filter(field -> field.transform() != Transform.VOID)
            .noneMatch(field -> Replacements.isWithin(schema, field.sourceId(), assigned));
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    SeracScanBuilder builder = scan.newBuilder(options);
    return Pushdown.into(foresight.pipelined() ? builder.wholeFiles() : builder);
  }

  @Override
  public DeltaWriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return new DeltaWriteBuilder() {
      @Override
      public DeltaWrite build() {
        return new RowChangeWrite(RowChanges.this, info);
      }
    };
  }

  @Override
  public String description() {
    return "Serac " + command + " of " + table.name();
  }

  Treatment treatment() {
    return treatment;
  }

  TargetScan scan() {
    return scan;
  }

  Set<Integer> assigned() {
    if (command == Command.DELETE) {
      return Set.of();
    }
    return foresight.assigned() != null
        ? foresight.assigned()
        : table.schema().columns().stream().map(Field::id).collect(Collectors.toUnmodifiableSet());
  }

  /** Whether updated rows may end up in new files, beside inserted ones. */
  boolean movesRows() {
    return command != Command.DELETE && !editsInPlace(assigned());
  }

  boolean carriesRowIds() {
    return command != Command.DELETE && table.metadata().formatVersion() >= 3;
  }

  static NamedReference reference(Field column) {
    return Expressions.column(column.name());
  }
}
