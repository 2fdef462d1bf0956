/**
 * The procedure {@code remove_orphan_files}: files in a table's folders that it does not refer to.
 */
package dev.serac.procedures.orphans;
