/** A table as the source of a structured stream: its options, offsets and micro-batches. */
package dev.serac.spark.streaming;
