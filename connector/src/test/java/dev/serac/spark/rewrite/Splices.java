package dev.serac.spark.rewrite;

import dev.serac.format.DataFile;
import dev.serac.format.Field;
import dev.serac.format.NameMapping;
import dev.serac.format.PartitionSpec;
import dev.serac.format.Schema;
import dev.serac.format.manifest.ManifestEntry;
import dev.serac.format.puffin.PositionSet;
import dev.serac.parquet.splice.SourceFile;
import dev.serac.parquet.splice.SourceFiles;
import dev.serac.parquet.splice.Unspliceable;
import dev.serac.spark.encode.TestFiles;
import dev.serac.spark.encode.WrittenFile;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Opens files for splicing into one schema, under one set of table properties. */
record Splices(TestFiles files, Schema schema, Map<String, String> properties) {
  static final long SEQUENCE_NUMBER = 7;
  static final long FIRST_ROW_ID = 1000;
  private static final SourceFiles SOURCES =
      new SourceFiles(
          TestFiles.STORAGE, "test", NameMapping.EMPTY, List.of(PartitionSpec.UNPARTITIONED));

  SourceFile open(WrittenFile file) throws Unspliceable {
    DataFile data = file.as(DataFile.Content.DATA).firstRowId(FIRST_ROW_ID).build();
    ManifestEntry entry =
        new ManifestEntry(
            ManifestEntry.Status.ADDED, 1, SEQUENCE_NUMBER, SEQUENCE_NUMBER, data, "");
    return SOURCES.open(entry, TestFiles.settings(schema, properties).layout(schema));
  }

  FileEditor edit(WrittenFile file, Integer... assignedIds) throws Unspliceable {
    return edit(file, new PositionSet(), Set.of(assignedIds), Long.MAX_VALUE);
  }

  FileEditor edit(
      WrittenFile file, PositionSet deleted, Set<Integer> assignedIds, long maxHeldBytes)
      throws Unspliceable {
    List<Field> kept =
        schema.columns().stream().filter(column -> !assignedIds.contains(column.id())).toList();
    Schema stored =
        SOURCES.requiredFields(file.as(DataFile.Content.DATA).build(), kept).applyTo(schema);
    SourceFile source = new Splices(files, stored, properties).open(file);
    return new SplicingEditor(source, deleted, assignedIds, files::create, () -> maxHeldBytes);
  }
}
