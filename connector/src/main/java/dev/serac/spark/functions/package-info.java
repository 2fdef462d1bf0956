/**
 * The partition transforms as Spark functions. Spark's generated code calls their static {@code
 * invoke} methods, which is why their classes are public.
 */
package dev.serac.spark.functions;
