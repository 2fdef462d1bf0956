/**
 * Filters with Spark's meaning, and whether they might or must match the rows that a partition, a
 * manifest, a file's metrics or a page's bounds describe.
 */
package dev.serac.expression;
