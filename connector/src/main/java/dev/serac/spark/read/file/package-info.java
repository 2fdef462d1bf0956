/** What the reader of a file format is asked for, and what it answers with. */
package dev.serac.spark.read.file;
