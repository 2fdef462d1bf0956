package dev.serac.format.manifest;

import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.Type;
import dev.serac.format.json.LayoutJson;
import dev.serac.format.json.SchemaJson;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Predicate;

/** All that a manifest of one partition spec takes from its table. It can be sent to a task. */
public record ManifestLayout(
    int formatVersion, int specId, Type.Struct partitionType, Map<String, String> header)
    implements Serializable {
  public static ManifestLayout of(TableMetadata table, int specId) {
    PartitionSpec spec = table.spec(specId);
    for (PartitionField field : spec.fields()) {
      if (field.transform() instanceof Transform.Unknown) {
        throw ManifestErrors.unknownTransform(field);
      }
    }
    Schema schema = schemaWithSources(table, spec);
    return new ManifestLayout(
        table.formatVersion(),
        specId,
        table.partitionType(spec),
        Map.of(
            "schema", SchemaJson.toJson(schema),
            "schema-id", Integer.toString(schema.schemaId()),
            "partition-spec", LayoutJson.writeFields(spec).toString(),
            "partition-spec-id", Integer.toString(specId),
            "format-version", Integer.toString(table.formatVersion())));
  }

  /** Some readers bind the header's spec to the header's schema, and fail on a dropped source. */
  private static Schema schemaWithSources(TableMetadata table, PartitionSpec spec) {
    Predicate<Schema> hasSources =
        schema -> spec.fields().stream().allMatch(f -> schema.field(f.sourceId()).isPresent());
    return hasSources.test(table.schema())
        ? table.schema()
        : table.schemas().values().stream()
            .filter(hasSources)
            .max(Comparator.comparingInt(Schema::schemaId))
            .orElse(table.schema());
  }
}
