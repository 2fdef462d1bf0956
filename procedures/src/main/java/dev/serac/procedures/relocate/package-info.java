/** The procedure {@code rewrite_table_path}: a table's metadata, as it must be at another place. */
package dev.serac.procedures.relocate;
