/**
 * Reads the pieces of SQL that Spark's grammar lacks, such as a write order, with Spark's lexer.
 */
package dev.serac.spark.syntax;
