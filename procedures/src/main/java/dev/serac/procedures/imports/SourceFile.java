package dev.serac.procedures.imports;

import dev.serac.format.FileFormat;
import java.io.Serializable;
import java.util.Map;

/**
 * A file to adopt.
 *
 * @param partition the text of each partition column, with Hive's marker for null
 */
record SourceFile(
    String location, long lengthBytes, FileFormat format, Map<String, String> partition)
    implements Serializable {}
