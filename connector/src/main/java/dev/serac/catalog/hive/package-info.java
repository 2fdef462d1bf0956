/** The catalog in a Hive Metastore, reached through the client that Spark ships. */
package dev.serac.catalog.hive;
