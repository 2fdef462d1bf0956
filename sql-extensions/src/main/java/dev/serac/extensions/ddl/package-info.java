/** Runs the DDL that Spark does not know, and completes what Spark says about a table. */
package dev.serac.extensions.ddl;
