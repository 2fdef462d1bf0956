package dev.serac.shell;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import java.util.List;
import org.apache.spark.SparkException;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.junit.jupiter.api.Test;

class FailureTest {
  private static final Statement INSERT = new Statement("INSERT INTO t\nVALUES (NULL)", 7);

  @Test
  void aSyntaxErrorIsShownOnItsLineOfTheScript() {
    Statement statement = new Statement("SELECT a\nFROM t\nWHERE a = = 1", 10);
    ParseException error =
        assertThrows(
            ParseException.class, () -> new CatalystSqlParser().parsePlan(statement.sql()));

    List<String> report = new Failure(error).describe("job.sql", statement, false).lines().toList();

    assertTrue(
        report.get(0).startsWith("Error in job.sql, line 12: [PARSE_SYNTAX_ERROR]"), report.get(0));
    assertEquals(List.of("  WHERE a = = 1", "            ^"), report.subList(1, report.size()));
  }

  @Test
  void theCauseOfAFailedTaskIsShownWithoutItsWrappers() {
    Exception error =
        new SparkException(
            "Job aborted\n\tat somewhere",
            new SeracException(ErrorCode.INVALID_DATA, "Column a is required."));

    assertEquals(
        "Error in job.sql, line 7: Column a is required.\n  INSERT INTO t",
        new Failure(error).describe("job.sql", INSERT, false));
  }

  @Test
  void onlyVerboseShowsAStackTrace() {
    Failure failure = new Failure(new IllegalStateException("broken\n\tat somewhere"));

    assertEquals("Error: broken", failure.describe(null, INSERT, false));
    assertTrue(failure.describe(null, INSERT, true).contains("at dev.serac.shell.FailureTest"));
  }
}
