package dev.serac.parquet;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.parquet.column.Leaf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** All that the files of one schema and one set of settings have in common. */
public final class FileLayout {
  /** Readers parse this to work around the faults of known writers. */
  public static final String CREATED_BY = "serac version 1.0.0 (build 1)";

  private final Schema schema;
  private final ParquetSettings settings;
  private final MessageType parquetSchema;
  private final List<FileColumn> columns = new ArrayList<>();
  private final Map<Integer, Span> spans = new HashMap<>();
  private final FileMetaData emptyFooter;

  /** The leaves of a field: from {@code first} up to but not including {@code end}. */
  public record Span(int first, int end) {}

  FileLayout(Schema schema, ParquetSettings settings) {
    this.schema = schema;
    this.settings = settings;
    this.parquetSchema = ParquetSchemas.toParquet(schema);
    List<ColumnDescriptor> leaves = parquetSchema.getColumns();
    for (Type column : parquetSchema.getFields()) {
      addColumns(column, column.getId().intValue(), leaves);
    }
    ParquetMetadata empty =
        new ParquetMetadata(
            new org.apache.parquet.hadoop.metadata.FileMetaData(
                parquetSchema, Map.of(), CREATED_BY),
            List.of());
    this.emptyFooter = new ParquetMetadataConverter().toParquetMetadata(1, empty);
    NewerAnnotations.complete(emptyFooter.schema, schema);
    ShreddedVariants.mark(emptyFooter.schema, schema);
  }

  public Schema schema() {
    return schema;
  }

  public ParquetSettings settings() {
    return settings;
  }

  public MessageType parquetSchema() {
    return parquetSchema;
  }

  public List<FileColumn> columns() {
    return columns;
  }

  /** Empty for a field that files leave out. */
  public Span span(int fieldId) {
    return spans.getOrDefault(fieldId, new Span(0, 0));
  }

  /** A footer with the schema and no rows. */
  public FileMetaData newFooter() {
    return new FileMetaData(emptyFooter.version, emptyFooter.schema, 0, new ArrayList<>())
        .setCreated_by(CREATED_BY)
        .setColumn_orders(emptyFooter.column_orders);
  }

  private void addColumns(Type node, int parentId, List<ColumnDescriptor> leaves) {
    int id = node.getId() == null ? parentId : node.getId().intValue();
    int first = columns.size();
    if (node.isPrimitive()) {
      Leaf leaf = Leaf.of(leaves.get(first));
      if (leaf.maxDefinition() > Leaf.MAX_LEVEL) {
        throw ParquetErrors.nestedTooDeeply(schema.path(id).get(0).name());
      }
      Field field = schema.field(id).orElseThrow();
      columns.add(FileColumn.of(leaf, field, settings));
    } else {
      node.asGroupType().getFields().forEach(child -> addColumns(child, id, leaves));
    }
    spans.put(id, new Span(first, columns.size()));
  }
}
