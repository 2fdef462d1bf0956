package dev.serac.shell;

import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Runs statements one at a time, prints their results and errors, and lets Ctrl-C cancel them. */
final class Runner {
  /** A person at a prompt wants a look at a table, not all of it. */
  private static final int ROWS_AT_A_PROMPT = 1000;

  private static final String ERASE_LINE = "\r\033[K";

  private record Running(Thread thread, String jobGroup, AtomicInteger cancels) {
    boolean isCancelled() {
      return cancels.get() > 0;
    }
  }

  private final SparkSession spark;
  private final Flags flags;
  private final Writer out;
  private final PrintStream err;
  private volatile @Nullable Running running;

  Runner(SparkSession spark, Flags flags, Writer out, PrintStream err) {
    this.spark = spark;
    this.flags = flags;
    this.out = out;
    this.err = err;
  }

  /** Stops at the first statement that fails. */
  Outcome run(List<Script> scripts) {
    Running run = begin();
    for (Script script : scripts) {
      for (Statement statement : script.statements()) {
        Outcome outcome = run(run, statement, script.name(), false);
        if (outcome != Outcome.DONE) {
          return outcome;
        }
      }
    }
    return Outcome.DONE;
  }

  /** Runs what a person typed, and tells them how it went. */
  Outcome runTyped(Statement statement) {
    Outcome outcome = run(begin(), statement, null, true);
    running = null;
    // An interrupt that came too late must not hit the prompt.
    Thread.interrupted();
    return outcome;
  }

  /**
   * Called from another thread. The first call cancels Spark's jobs, which lets a commit that is
   * under way finish. A second also interrupts the driver, for a catalog or store that hangs.
   */
  void cancel() {
    Running run = running;
    if (run == null) {
      return;
    }
    if (run.cancels().incrementAndGet() == 1) {
      spark.sparkContext().cancelJobGroupAndFutureJobs(run.jobGroup());
    } else {
      run.thread().interrupt();
    }
  }

  String currentNamespace() {
    return spark.catalog().currentCatalog() + "." + spark.catalog().currentDatabase();
  }

  private Running begin() {
    Running run =
        new Running(Thread.currentThread(), UUID.randomUUID().toString(), new AtomicInteger());
    running = run;
    return run;
  }

  private Outcome run(Running run, Statement statement, @Nullable String script, boolean typed) {
    long start = System.nanoTime();
    try {
      if (!run.isCancelled()) {
        spark.sparkContext().setJobGroup(run.jobGroup(), statement.sql(), true);
        String summary = print(spark.sql(statement.sql()), run, typed);
        if (typed || flags.verbose()) {
          err.printf(Locale.ROOT, "%s (%.1f s)%n", summary, (System.nanoTime() - start) / 1e9);
        }
        return Outcome.DONE;
      }
    } catch (Exception | StackOverflowError | OutOfMemoryError | LinkageError e) {
      // Exception, because Scala throws checked ones without declaring them.
      if (!run.isCancelled()) {
        err.println(new Failure(e).describe(script, statement, flags.verbose()));
        return Outcome.FAILED;
      }
    }
    if (spark.sparkContext().progressBar().isDefined()) {
      // Spark leaves the bar of a cancelled job on the line.
      err.print(ERASE_LINE);
    }
    err.println(
        script == null ? "Cancelled" : "Cancelled at " + script + ", line " + statement.line());
    return Outcome.CANCELLED;
  }

  private String print(Dataset<Row> frame, Running run, boolean typed) throws IOException {
    if (frame.columns().length == 0) {
      return "OK";
    }
    Format format = flags.format();
    Dataset<Row> text = format.asText(frame);
    Rows rows =
        typed && format == Format.TABLE
            ? Rows.first(ROWS_AT_A_PROMPT, text, run::isCancelled)
            : Rows.all(text, frame.isLocal(), run::isCancelled);
    try {
      format.write(frame.schema(), rows, out);
    } finally {
      out.flush();
    }
    return rows.summary();
  }
}
