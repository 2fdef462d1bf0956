package dev.serac.spark.write;

import dev.serac.format.DataFile;
import dev.serac.spark.write.files.NewFiles;
import dev.serac.spark.write.files.PartitionedWriter;
import dev.serac.spark.write.files.TaskFiles;
import dev.serac.spark.write.files.TaskResult;
import dev.serac.spark.write.files.WriteJob;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingDataWriterFactory;

/** The executors' side of an append or an overwrite. */
record InsertTasks(WriteJob job, NewFiles newFiles, RowAligner aligner)
    implements DataWriterFactory, StreamingDataWriterFactory {

  static List<DataFile> filesOf(WriterCommitMessage[] messages) {
    return TaskResult.all(messages, DataFile[].class).stream().flatMap(Arrays::stream).toList();
  }

  /** Whether every row goes to the same partition as it is. */
  boolean takesBatches() {
    return aligner.changesNothing()
        && newFiles.spec().fields().isEmpty()
        && newFiles.writers().takesBatches();
  }

  @Override
  public DataWriter<InternalRow> createWriter(int partitionId, long taskId, long epochId) {
    return createWriter(partitionId, taskId);
  }

  @Override
  public DataWriter<InternalRow> createWriter(int partitionId, long taskId) {
    TaskFiles files = job.startTask();
    PartitionedWriter writer = newFiles.open(files);
    return new DataWriter<>() {
      @Override
      @SuppressWarnings("ReferenceEquality")
      public void write(InternalRow row) {
        if (row instanceof BatchCarrier carrier) {
          writer.write(carrier.batch());
        } else if (row != BatchCarrier.FILLER) {
          writer.write(aligner.align(row));
        }
      }

      @Override
      public WriterCommitMessage commit() {
        TaskResult result = new TaskResult(writer.finish().toArray(DataFile[]::new));
        files.checkStillWanted();
        return result;
      }

      @Override
      public void abort() {
        writer.abort();
        files.deleteAll();
      }

      @Override
      public void close() {}
    };
  }
}
