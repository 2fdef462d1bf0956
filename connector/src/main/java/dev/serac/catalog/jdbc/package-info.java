/** The catalog in a SQL database, in the tables that Apache Iceberg and PyIceberg use. */
package dev.serac.catalog.jdbc;
