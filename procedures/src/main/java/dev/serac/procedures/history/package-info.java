/** Procedures that show a table's history, and move its branches along it. */
package dev.serac.procedures.history;
