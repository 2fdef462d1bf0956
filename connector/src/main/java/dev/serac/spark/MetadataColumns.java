package dev.serac.spark;

import dev.serac.format.Field;
import dev.serac.format.ReservedFields;
import dev.serac.format.TableMetadata;
import dev.serac.spark.convert.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.connector.catalog.MetadataColumn;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.jspecify.annotations.Nullable;

/** The columns that say where a row is stored, and that {@code *} leaves out. */
final class MetadataColumns {
  private MetadataColumns() {}

  static MetadataColumn[] of(TableMetadata table) {
    List<MetadataColumn> columns = new ArrayList<>();
    columns.add(new Reserved(ReservedFields.SPEC_ID, null));
    columns.add(new Reserved(ReservedFields.partition(table.unifiedPartitionType()), null));
    columns.add(new Reserved(ReservedFields.FILE, null));
    columns.add(new Reserved(ReservedFields.POSITION, null));
    columns.add(new Reserved(ReservedFields.DELETED, null));
    if (table.formatVersion() >= 3) {
      // An updated row keeps its id, and inherits the sequence number of the commit.
      columns.add(new Reserved(ReservedFields.ROW_ID, lineage(true)));
      columns.add(new Reserved(ReservedFields.LAST_UPDATED_SEQUENCE_NUMBER, lineage(false)));
    }
    return columns.toArray(MetadataColumn[]::new);
  }

  private static String lineage(boolean survivesUpdate) {
    return new MetadataBuilder()
        .putBoolean(MetadataColumn.PRESERVE_ON_UPDATE, survivesUpdate)
        .putBoolean(MetadataColumn.PRESERVE_ON_REINSERT, survivesUpdate)
        .putBoolean(MetadataColumn.PRESERVE_ON_DELETE, false)
        .build()
        .json();
  }

  private record Reserved(Field field, @Nullable String metadataInJSON) implements MetadataColumn {
    @Override
    public String name() {
      return field.name();
    }

    @Override
    public DataType dataType() {
      return SparkTypes.toSpark(field.type());
    }

    @Override
    public boolean isNullable() {
      return !field.required();
    }
  }
}
