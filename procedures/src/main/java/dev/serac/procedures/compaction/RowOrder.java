package dev.serac.procedures.compaction;

import com.google.common.collect.ImmutableList;
import dev.serac.commit.evolve.WriteOrderChange;
import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.SortOrder;
import dev.serac.format.TableMetadata;
import dev.serac.format.Type;
import dev.serac.format.Updates;
import dev.serac.format.Values;
import dev.serac.format.properties.Property;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.syntax.Parameters;
import dev.serac.spark.syntax.Terms;
import dev.serac.spark.syntax.Tokens;
import java.util.List;

/** The order that a compaction gives the rows of each partition. */
public sealed interface RowOrder {
  RowOrder AS_STORED = new AsStored();

  /** The options that a compaction in this order takes. */
  List<Property<?>> options();

  /** Bin-packing. */
  record AsStored() implements RowOrder {
    @Override
    public List<Property<?>> options() {
      return CompactionOptions.GENERAL;
    }
  }

  /** New files may name the order only if it {@code isDeclared} in the table. */
  record ByKeys(SortOrder order, boolean isDeclared) implements RowOrder {
    @Override
    public List<Property<?>> options() {
      return both(CompactionOptions.GENERAL, CompactionOptions.SORTING);
    }
  }

  record AlongCurve(Curve curve, List<Integer> fieldIds) implements RowOrder {
    @Override
    public List<Property<?>> options() {
      List<Property<?>> sorting = both(CompactionOptions.GENERAL, CompactionOptions.SORTING);
      return curve == Curve.ZORDER ? both(sorting, CompactionOptions.Z_ORDER) : sorting;
    }
  }

  /** Reads {@code zorder(a, b)}, {@code hilbert(a, b)}, or keys as after {@code ORDERED BY}. */
  static RowOrder parse(String text, TableMetadata table) {
    Tokens tokens = new Tokens(text, Parameters.NONE);
    for (Curve curve : Curve.values()) {
      if (tokens.accept(curve.name(), "(")) {
        List<Integer> fieldIds = tokens.list(() -> curveColumn(table.schema(), tokens.name()));
        tokens.expect(")");
        if (tokens.at(",")) {
          throw CompactionErrors.curveAmongKeys(text);
        }
        tokens.expectEnd();
        return new AlongCurve(curve, fieldIds.stream().distinct().toList());
      }
    }
    WriteOrderChange change =
        new WriteOrderChange(Terms.sortKeys(text), null, SparkNames.nameCase());
    SortOrder order =
        Updates.apply(table, change.updatesTo(table), table.lastUpdatedMillis()).sortOrder();
    return new ByKeys(order, table.sortOrders().containsKey(order.orderId()));
  }

  private static int curveColumn(Schema schema, List<String> name) {
    Field field = schema.field(name).orElseThrow(() -> CompactionErrors.noSuchColumn(name, schema));
    List<Field> path = schema.path(field.id());
    boolean inStructs =
        path.subList(0, path.size() - 1).stream()
            .allMatch(step -> step.type() instanceof Type.Struct);
    if (!inStructs || !Values.hasOrder(field.type())) {
      throw CompactionErrors.unorderedColumn(name, field.type());
    }
    return field.id();
  }

  private static List<Property<?>> both(List<Property<?>> one, List<Property<?>> other) {
    return ImmutableList.<Property<?>>builder().addAll(one).addAll(other).build();
  }
}
