package dev.serac.spark.write;

import dev.serac.format.Field;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.SortField;
import dev.serac.format.SortOrder;
import dev.serac.format.Transform;
import dev.serac.format.properties.DistributionMode;
import dev.serac.spark.convert.SparkTransforms;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.session.OpenTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.connector.distributions.Distribution;
import org.apache.spark.sql.connector.distributions.Distributions;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** How Spark must shuffle and sort new rows to fit a table's partitioning and sort order. */
public final class Layout {
  private final Schema schema;
  private final StructType rowType;
  private final List<SortField> partitionKeys = new ArrayList<>();
  private final SortOrder order;
  private final DistributionMode mode;

  /** Rows that are not yet in the table's shape may lack a key; it is then left out. */
  public Layout(OpenTable table, WriteOptions options, StructType rowType) {
    this.schema = table.schema();
    this.rowType = rowType;
    PartitionSpec spec = options.usesTableLayout() ? options.spec() : PartitionSpec.UNPARTITIONED;
    spec.fields().stream()
        .map(field -> new SortField(field.sourceId(), field.transform(), true, true))
        .filter(this::canEvaluate)
        .forEach(partitionKeys::add);
    SortOrder declared = table.metadata().sortOrder();
    boolean sorts =
        options.usesTableLayout() && declared.fields().stream().allMatch(this::canEvaluate);
    this.order = sorts ? declared : SortOrder.UNSORTED;
    this.mode =
        options
            .distributionMode()
            .orElse(order.isUnsorted() ? DistributionMode.HASH : DistributionMode.RANGE);
  }

  /** The order that rows have within each partition, given the {@link #ordering}. */
  public SortOrder order() {
    return order;
  }

  Distribution distribution() {
    if (mode == DistributionMode.RANGE && !allKeys().isEmpty()) {
      return Distributions.ordered(toSpark(allKeys()));
    }
    if (mode == DistributionMode.HASH && !partitionKeys.isEmpty()) {
      return Distributions.clustered(partitioning());
    }
    return Distributions.unspecified();
  }

  public Expression[] partitioning() {
    return Arrays.stream(toSpark(partitionKeys))
        .map(key -> key.expression())
        .toArray(Expression[]::new);
  }

  /** None for an unsorted table, since the writer takes partitions in any order. */
  public org.apache.spark.sql.connector.expressions.SortOrder[] ordering() {
    return toSpark(order.isUnsorted() ? List.of() : allKeys());
  }

  /** The partition keys, unless the sort order starts with them anyway, and then its own. */
  private List<SortField> allKeys() {
    List<SortField> keys = new ArrayList<>(partitionKeys);
    for (SortField field : order.fields()) {
      if (!keys.removeIf(
          key -> key.sourceId() == field.sourceId() && key.transform().equals(field.transform()))) {
        break;
      }
    }
    keys.addAll(order.fields());
    return keys;
  }

  private org.apache.spark.sql.connector.expressions.SortOrder[] toSpark(List<SortField> keys) {
    return SparkTransforms.toSpark(new SortOrder(1, keys), schema);
  }

  private boolean canEvaluate(SortField key) {
    if (key.transform() == Transform.VOID || key.transform() instanceof Transform.Unknown) {
      return false;
    }
    DataType given = rowType;
    List<Field> path = schema.path(key.sourceId());
    for (Field step : path) {
      StructField[] fields =
          given instanceof StructType struct ? struct.fields() : new StructField[0];
      List<StructField> named =
          Arrays.stream(fields)
              .filter(field -> field.name().equalsIgnoreCase(step.name()))
              .toList();
      if (named.isEmpty()) {
        return false;
      }
      given = named.get(0).dataType();
    }
    return !path.isEmpty() && given.sameType(SparkTypes.toSpark(path.get(path.size() - 1).type()));
  }
}
