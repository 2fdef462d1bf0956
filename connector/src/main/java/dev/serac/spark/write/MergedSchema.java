package dev.serac.spark.write;

import dev.serac.catalog.Table;
import dev.serac.commit.Change;
import dev.serac.commit.Sequence;
import dev.serac.commit.TableCommitter;
import dev.serac.commit.evolve.SchemaUnion;
import dev.serac.format.properties.TableProperties;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.convert.SparkTypes;
import dev.serac.spark.session.OpenTable;
import org.apache.spark.sql.types.StructType;

/** The option mergeSchema: new and wider columns land with the write's rows, or not at all. */
record MergedSchema(OpenTable original, SchemaUnion union) implements TableCommitter {

  /** The table as it will be, whose next commit also makes it so. */
  static OpenTable apply(OpenTable table, WriteOptions options, StructType rowType) {
    if (!options.mergesSchema()
        || !TableProperties.ACCEPT_ANY_SCHEMA.in(table.metadata().properties())) {
      return table;
    }
    SchemaUnion union =
        new SchemaUnion(SparkTypes.toSchema(rowType).asStruct(), SparkNames.nameCase());
    if (union.updatesTo(table.metadata()).isEmpty()) {
      return table;
    }
    MergedSchema committer = new MergedSchema(table, union);
    return new OpenTable(
        table.catalogName(), committer.evolved(table.table()), table.version(), committer);
  }

  @Override
  public Table latest() {
    return evolved(original.committer().latest());
  }

  @Override
  public Table commit(Table base, Change change) {
    return original
        .committer()
        .commit(original.table(), Change.all(original.metadata(), union, change));
  }

  private Table evolved(Table table) {
    return Sequence.staged(table, union.updatesTo(table.metadata()));
  }
}
