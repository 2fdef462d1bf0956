package dev.serac.parquet.splice;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.FileFormat;
import dev.serac.format.NameMapping;
import dev.serac.format.PartitionField;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.TableMetadata;
import dev.serac.format.Transform;
import dev.serac.format.json.NameMappingJson;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.parquet.FileLayout;
import dev.serac.parquet.ParquetErrors;
import dev.serac.parquet.select.ParquetFile;
import dev.serac.parquet.select.StoredColumns;
import dev.serac.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Opens the data files of one table for splicing.
 *
 * @param tableId tells the table's files from others in the cache of footers
 * @param mapping finds the columns of files that have no field ids
 */
public record SourceFiles(
    Storage storage, String tableId, NameMapping mapping, List<PartitionSpec> specs)
    implements Serializable {

  public static SourceFiles of(TableMetadata metadata, Storage storage) {
    return new SourceFiles(
        storage,
        Objects.requireNonNullElse(metadata.tableUuid(), metadata.location()),
        NameMappingJson.in(metadata.properties()).orElse(NameMapping.EMPTY),
        List.copyOf(metadata.specs().values()));
  }

  public SourceFile open(ManifestEntry entry, FileLayout layout) throws Unspliceable {
    if (entry.file().format() != FileFormat.PARQUET) {
      throw new Unspliceable(Fallback.Kind.NOT_PARQUET, "the file is not Parquet");
    }
    ParquetFile file = openFooter(entry.file());
    try {
      return new SourceFile(file, entry, layout, mapping, identitySources(entry.file().specId()));
    } catch (Unspliceable | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** Looks only at these top-level columns. The footer stays in the cache for {@link #open}. */
  public RequiredFields requiredFields(DataFile data, List<Field> columns) {
    if (data.format() != FileFormat.PARQUET) {
      return RequiredFields.NONE;
    }
    try (ParquetFile file = openFooter(data)) {
      return RequiredFields.in(
          StoredColumns.of(file.metadata().getSchema(), mapping, Schema.of(columns)), columns);
    }
  }

  private ParquetFile openFooter(DataFile file) {
    try {
      return ParquetFile.open(storage, tableId, file);
    } catch (IOException e) {
      throw ParquetErrors.damaged(file.location(), e);
    }
  }

  private Set<Integer> identitySources(int specId) {
    return specs.stream()
        .filter(spec -> spec.specId() == specId)
        .flatMap(spec -> spec.fields().stream())
        .filter(field -> field.transform().equals(Transform.IDENTITY))
        .map(PartitionField::sourceId)
        .collect(Collectors.toSet());
  }
}
