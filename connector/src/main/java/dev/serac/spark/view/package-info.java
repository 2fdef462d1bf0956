/** A catalog's views in Spark's terms. */
package dev.serac.spark.view;
