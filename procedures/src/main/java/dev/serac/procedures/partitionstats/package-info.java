/** The procedure {@code compute_partition_stats}. */
package dev.serac.procedures.partitionstats;
