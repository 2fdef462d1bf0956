package dev.serac.shell;

import com.google.common.base.Throwables;
import dev.serac.error.SeracException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.SparkException;
import org.apache.spark.sql.AnalysisException;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** An exception as a person wants to read it: where, what, and no stack trace. */
record Failure(Throwable thrown) {
  private static final int MAX_LINES = 6;
  private static final int MAX_LINE_LENGTH = 1000;
  private static final int MAX_QUOTE_LENGTH = 160;

  /** The script is null for a statement that was typed at the prompt. */
  String describe(@Nullable String script, Statement statement, boolean verbose) {
    List<String> lines = statement.sql().lines().toList();
    Optional<AnalysisException> located = locatedInStatement();
    int line = located.map(e -> number(e.line(), 1)).filter(n -> n <= lines.size()).orElse(1);
    String where =
        script == null ? "Error" : "Error in " + script + ", line " + (statement.line() + line - 1);

    List<String> report = new ArrayList<>();
    report.add(describe(where, false));
    String quoted = lines.get(line - 1).replace('\t', ' ');
    int column = located.map(e -> number(e.startPosition(), -1)).orElse(-1);
    if (script != null || column >= 0) {
      report.add("  " + StringUtils.abbreviate(quoted, MAX_QUOTE_LENGTH));
    }
    if (column >= 0 && column < MAX_QUOTE_LENGTH) {
      report.add("  " + " ".repeat(column) + "^");
    }
    if (verbose) {
      report.add(Throwables.getStackTraceAsString(thrown));
    }
    return String.join("\n", report);
  }

  String describe(String heading, boolean verbose) {
    String text =
        message()
            .lines()
            // Spark puts a task's stack trace, or the statement, into the message itself.
            .takeWhile(line -> !line.startsWith("\tat ") && !line.startsWith("== SQL"))
            .filter(line -> !line.isBlank())
            .limit(MAX_LINES)
            .map(line -> StringUtils.abbreviate(line, MAX_LINE_LENGTH))
            .collect(Collectors.joining("\n"));
    return heading + ": " + text + (verbose ? "\n" + Throwables.getStackTraceAsString(thrown) : "");
  }

  /** Spark wraps the real cause of a failed task in reports about jobs, stages and files. */
  private String message() {
    List<Throwable> chain = Throwables.getCausalChain(thrown);
    for (Throwable cause : chain) {
      if (cause instanceof SeracException) {
        return messageOf(cause);
      } else if (cause instanceof OutOfMemoryError) {
        return "Out of memory. Give the shell more, as in --conf spark.driver.memory=8g.";
      }
    }
    Throwable cause =
        chain.stream().filter(e -> !(e instanceof SparkException)).findFirst().orElse(thrown);
    boolean named = thrown instanceof SparkException spark && spark.getCondition() != null;
    return named && !cause.equals(thrown)
        ? messageOf(thrown) + "\n" + messageOf(cause)
        : messageOf(cause);
  }

  /** A position inside the text of a view is not one in the statement. */
  private Optional<AnalysisException> locatedInStatement() {
    return thrown instanceof AnalysisException e
            && Arrays.stream(e.getQueryContext()).allMatch(c -> StringUtils.isEmpty(c.objectType()))
        ? Optional.of(e)
        : Optional.empty();
  }

  private static String messageOf(Throwable e) {
    // The full message goes on with the plan, and with a line number that is not the script's.
    return e instanceof AnalysisException analysis
        ? analysis.message()
        : Objects.requireNonNullElse(e.getMessage(), e.toString());
  }

  private static int number(Option<Object> option, int otherwise) {
    return option.isDefined() ? (Integer) option.get() : otherwise;
  }
}
