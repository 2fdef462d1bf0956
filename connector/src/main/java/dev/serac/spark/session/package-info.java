/** What a Spark statement knows about the table it works on, and how that reaches its tasks. */
package dev.serac.spark.session;
