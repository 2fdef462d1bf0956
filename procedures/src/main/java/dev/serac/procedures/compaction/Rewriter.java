package dev.serac.procedures.compaction;

import static dev.serac.procedures.compaction.CompactionOptions.MAX_CONCURRENT_GROUPS;
import static dev.serac.procedures.compaction.CompactionOptions.PARTIAL_PROGRESS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.serac.procedures.Call;
import dev.serac.spark.session.OpenTable;
import dev.serac.spark.write.WriteOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Writes the new files of groups, in Spark jobs that run side by side. */
final class Rewriter {
  /** {@code failures} are those of the jobs that should have rewritten {@code failedFiles}. */
  record Outcome(List<Rewrite> rewrites, List<Exception> failures, int failedFiles) {}

  private record Job(String description, List<FileGroup> groups, Supplier<List<Rewrite>> work) {}

  private final Call call;
  private final OpenTable table;
  private final CompactionOptions options;
  private final RowOrder order;
  private final WriteOptions writeOptions;
  private final List<Rewrite> rewrites = new ArrayList<>();
  private final List<Exception> failures = new ArrayList<>();
  private int failedFiles;

  private Rewriter(Call call, OpenTable table, CompactionOptions options, RowOrder order) {
    this.call = call;
    this.table = table;
    this.options = options;
    this.order = order;
    this.writeOptions =
        new WriteOptions(
            table,
            Map.of(
                "output-spec-id", Integer.toString(options.specId()),
                "target-file-size-bytes", Long.toString(options.sizes().writeLimitBytes())));
  }

  /** Without partial progress, no job is started after one has failed. */
  static Outcome rewrite(
      Call call,
      OpenTable table,
      CompactionOptions options,
      RowOrder order,
      List<FileGroup> groups) {
    Rewriter rewriter = new Rewriter(call, table, options, order);
    rewriter.runAll(rewriter.jobs(groups));
    return rewriter.outcome();
  }

  private List<Job> jobs(List<FileGroup> groups) {
    BinPacker packer = new BinPacker(table, writeOptions, options.sizes());
    Sorter sorter = new Sorter(table, writeOptions, options, order);
    // Bin-packing needs no shuffle, so unless groups are to be held apart, one job does them all.
    boolean together = !options.get(PARTIAL_PROGRESS) && !options.isGiven(MAX_CONCURRENT_GROUPS);
    List<FileGroup> packed = new ArrayList<>();
    List<Job> jobs = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      FileGroup group = groups.get(i);
      String which = "group %d of %d".formatted(i + 1, groups.size());
      if (!order.equals(RowOrder.AS_STORED) || group.partition() == null) {
        jobs.add(new Job("sorting " + which, List.of(group), () -> List.of(sorter.rewrite(group))));
      } else if (together) {
        packed.add(group);
      } else {
        jobs.add(new Job("packing " + which, List.of(group), () -> packer.rewrite(List.of(group))));
      }
    }
    if (!packed.isEmpty()) {
      jobs.add(
          new Job("packing " + packed.size() + " groups", packed, () -> packer.rewrite(packed)));
    }
    return jobs;
  }

  private void runAll(List<Job> jobs) {
    if (jobs.size() <= 1) {
      jobs.forEach(this::run);
      return;
    }
    // Threads of its own inherit the caller's session and job group, so cancelling reaches them.
    ExecutorService threads =
        Executors.newFixedThreadPool(
            Math.min(jobs.size(), options.get(MAX_CONCURRENT_GROUPS)),
            new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat("serac-compaction-%d")
                .build());
    try {
      List<Future<?>> running =
          jobs.stream().<Future<?>>map(job -> threads.submit(() -> run(job))).toList();
      for (Future<?> each : running) {
        each.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw CompactionErrors.interrupted(table.name(), e);
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    } finally {
      threads.shutdownNow();
    }
  }

  private void run(Job job) {
    int files = job.groups().stream().mapToInt(group -> group.tasks().size()).sum();
    if (isAbandoned()) {
      return;
    }
    try {
      finished(
          call.step("%s of %s (%d files)".formatted(job.description(), table, files), job.work()));
    } catch (Exception failure) {
      failed(failure, files);
    }
  }

  private synchronized boolean isAbandoned() {
    return !failures.isEmpty() && !options.get(PARTIAL_PROGRESS);
  }

  private synchronized void finished(List<Rewrite> more) {
    rewrites.addAll(more);
  }

  private synchronized void failed(Exception failure, int files) {
    failures.add(failure);
    failedFiles += files;
  }

  private synchronized Outcome outcome() {
    return new Outcome(List.copyOf(rewrites), List.copyOf(failures), failedFiles);
  }
}
