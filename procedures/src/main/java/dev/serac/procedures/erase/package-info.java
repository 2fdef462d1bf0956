/** {@code erase_rows}: removes rows from every file of a table, and the history that had them. */
package dev.serac.procedures.erase;
