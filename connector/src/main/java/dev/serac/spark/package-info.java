/** What Spark is configured with: the catalog, its tables and the data source. */
package dev.serac.spark;
