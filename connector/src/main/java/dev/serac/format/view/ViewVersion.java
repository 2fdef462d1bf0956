package dev.serac.format.view;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One definition of a view.
 *
 * @param sqlByDialect the same query for each engine, in the file's order
 * @param otherRepresentations JSON text of representations that are not SQL
 * @param defaultCatalog null for the catalog that holds the view
 */
public record ViewVersion(
    int versionId,
    int schemaId,
    long timestampMillis,
    Map<String, String> summary,
    Map<String, String> sqlByDialect,
    List<String> otherRepresentations,
    @Nullable String defaultCatalog,
    List<String> defaultNamespace) {

  /** Whether two versions of one view differ only in their ids, times and summaries. */
  public boolean definesTheSameAs(ViewVersion other) {
    return schemaId == other.schemaId
        && sqlByDialect.equals(other.sqlByDialect)
        && otherRepresentations.equals(other.otherRepresentations)
        && Objects.equals(defaultCatalog, other.defaultCatalog)
        && defaultNamespace.equals(other.defaultNamespace);
  }

  ViewVersion withIds(int newVersionId, int newSchemaId) {
    return new ViewVersion(
        newVersionId,
        newSchemaId,
        timestampMillis,
        summary,
        sqlByDialect,
        otherRepresentations,
        defaultCatalog,
        defaultNamespace);
  }
}
