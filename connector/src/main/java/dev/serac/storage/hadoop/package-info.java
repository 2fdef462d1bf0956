/** Hadoop's file systems, such as HDFS, and what S3A shares with them. */
package dev.serac.storage.hadoop;
