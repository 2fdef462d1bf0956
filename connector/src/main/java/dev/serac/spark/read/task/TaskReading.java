package dev.serac.spark.read.task;

import dev.serac.format.Schema;
import dev.serac.spark.read.deletes.DeleteCache;
import dev.serac.spark.read.deletes.KeyColumns;
import dev.serac.spark.read.file.TableFiles;
import java.io.Serializable;

/**
 * What all tasks of a read have in common.
 *
 * @param projection the columns to return, metadata columns among them
 * @param filterColumns those that filters read, whether or not they are returned
 */
public record TaskReading(
    TableFiles table, Schema projection, Schema filterColumns, KeyColumns keys, DeleteCache cache)
    implements Serializable {}
