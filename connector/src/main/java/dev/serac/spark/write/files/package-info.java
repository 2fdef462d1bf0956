/** From the rows of one task to data files, for every kind of write. */
package dev.serac.spark.write.files;
