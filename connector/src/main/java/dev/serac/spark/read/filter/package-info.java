/** Evaluates filters on column vectors, a batch at a time. */
package dev.serac.spark.read.filter;
