/** A catalog's views behind Spark's view API. */
package dev.serac.spark.view;
