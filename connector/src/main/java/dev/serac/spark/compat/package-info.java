/**
 * What differs between Spark's minor versions.
 *
 * <p>One build is compiled against Spark 4.1 and also runs on 4.0. The other is compiled against
 * 4.2 and also runs on later versions. Classes that differ between the builds lie in {@code
 * src/main/java-spark-4.1} and {@code src/main/java-spark-4.2}.
 *
 * <p>A class or method with {@code Since41} in its name uses what Spark 4.0 lacks, and must not run
 * there. The JVM looks for a member only when a line first runs, so it does no harm. The tests
 * check that all other code links on every version.
 */
package dev.serac.spark.compat;
