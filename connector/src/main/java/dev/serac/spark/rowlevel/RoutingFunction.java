package dev.serac.spark.rowlevel;

import dev.serac.format.ReservedFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.BoundFunction;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.LiteralValue;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.ObjectType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** {@link Routes} as functions, the only form in which a write can hand them to Spark's shuffle. */
public enum RoutingFunction implements UnboundFunction {
  /** Of the routes, {@code _file} and a new row's partition values. */
  SERAC_ROUTE {
    @Override
    public BoundFunction bind(StructType input) {
      return new Route(
          Arrays.stream(input.fields()).map(StructField::dataType).toArray(DataType[]::new));
    }
  },
  /** Of the routes, {@code _file} and {@code _pos}. */
  SERAC_RANK {
    @Override
    public BoundFunction bind(StructType input) {
      return new Rank();
    }
  };

  private static final DataType ROUTES = new ObjectType(Routes.class);

  public static Optional<UnboundFunction> load(Identifier identifier) {
    return Arrays.stream(values())
        .filter(
            function ->
                identifier.namespace().length == 0 && function.name().equals(identifier.name()))
        .map(UnboundFunction.class::cast)
        .findFirst();
  }

  Expression call(Routes routes, Expression... rest) {
    List<Expression> arguments = new ArrayList<>();
    arguments.add(new LiteralValue<>(routes, ROUTES));
    arguments.add(RowChanges.reference(ReservedFields.FILE));
    arguments.addAll(List.of(rest));
    return Expressions.apply(name(), arguments.toArray(Expression[]::new));
  }

  @Override
  public String description() {
    return "Used by Serac to shuffle the rows of a DELETE, UPDATE or MERGE";
  }

  private static final class Route implements ScalarFunction<Integer> {
    private static final long serialVersionUID = 1L;
    private static final int FIRST_PARTITION_VALUE = 2;

    private final DataType[] types;

    Route(DataType[] types) {
      this.types = types;
    }

    @Override
    public Integer produceResult(InternalRow input) {
      Routes routes = (Routes) input.get(0, ROUTES);
      if (!input.isNullAt(1)) {
        return routes.ofFile(input.getUTF8String(1));
      }
      if (types.length == FIRST_PARTITION_VALUE) {
        return routes.ofNewRow();
      }
      Object[] partition = new Object[types.length];
      for (int i = FIRST_PARTITION_VALUE; i < types.length; i++) {
        partition[i] = input.get(i, types[i]);
      }
      return routes.ofNewRow(Arrays.deepHashCode(partition));
    }

    @Override
    public DataType[] inputTypes() {
      return types.clone();
    }

    @Override
    public DataType resultType() {
      return DataTypes.IntegerType;
    }

    @Override
    public String name() {
      return SERAC_ROUTE.name();
    }
  }

  /** Public, since Spark's generated code calls it. */
  public static final class Rank implements ScalarFunction<Long> {
    private static final long serialVersionUID = 1L;

    public static long invoke(Routes routes, @Nullable UTF8String file, long position) {
      return routes.rank(file, position);
    }

    @Override
    public DataType[] inputTypes() {
      return new DataType[] {ROUTES, DataTypes.StringType, DataTypes.LongType};
    }

    @Override
    public DataType resultType() {
      return DataTypes.LongType;
    }

    @Override
    public boolean isResultNullable() {
      return false;
    }

    @Override
    public String name() {
      return SERAC_RANK.name();
    }
  }
}
