/** Column vectors that show other vectors, or one value, in another way without copying rows. */
package dev.serac.spark.read.vector;
