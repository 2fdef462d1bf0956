/** Adopts existing Parquet, ORC and Avro files where they lie: add_files, snapshot and migrate. */
package dev.serac.procedures.imports;
