/** Writes that take the batches of a columnar scan as they are, with no rows in between. */
package dev.serac.extensions.columnar;
