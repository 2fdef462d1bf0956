/** What runs on an executor: a data file's rows, less its deletes, with their metadata columns. */
package dev.serac.spark.read.task;
