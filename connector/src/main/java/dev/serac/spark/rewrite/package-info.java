/** Replaces data files: with some rows changed, or several small ones by fewer large ones. */
package dev.serac.spark.rewrite;
