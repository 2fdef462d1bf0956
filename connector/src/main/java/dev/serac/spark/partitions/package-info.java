/** SHOW PARTITIONS, DROP PARTITION and TRUNCATE ... PARTITION. */
package dev.serac.spark.partitions;
