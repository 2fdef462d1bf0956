package dev.serac.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @Test
  void statementsKnowTheLineTheyStartOn() {
    Script script =
        new Script("s", "-- title\n\nSELECT 1; SELECT\n2;;\n/* a\nb */ SELECT 3 -- end");

    assertEquals(
        List.of(
            new Statement("SELECT 1", 3),
            new Statement("SELECT\n2", 3),
            new Statement("SELECT 3", 6)),
        script.statements());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a;b', \"c;d\", `e;f`",
        "SELECT 'it\\'s;', 'it''s;', r'C:\\'",
        "SELECT '😀;' AS `😀`",
        "SELECT -- isn't; over\n 1",
        "SELECT /* a; /* nested; */ it's; */ 1",
        "SELECT /*+ COALESCE(1) */ '--;'",
        "SELECT CASE WHEN a THEN 1 END AS begin",
        "BEGIN",
        "BEGIN TRANSACTION",
        "begin declare x int; if x > 0 then select case when x = 1 then 2 end; end if; end",
        "main: BEGIN CASE WHEN true THEN BEGIN SELECT 1; END; END CASE; END main"
      })
  void onlyASemicolonOutsideQuotesCommentsAndBlocksEndsAStatement(String statement) {
    assertEquals(List.of(statement, "SELECT 2"), split(statement + ";\nSELECT 2;"));
  }

  @Test
  void aScriptSavedOnWindowsIsTheSameScript() {
    byte[] saved = "\uFEFF-- é\r\nSELECT 'a\r\nb';\r\nSELECT 2".getBytes(UTF_8);

    assertEquals(
        List.of(new Statement("SELECT 'a\nb'", 2), new Statement("SELECT 2", 4)),
        Script.of("s", saved).statements());
  }

  @Test
  void anotherEncodingIsRefusedByName() {
    UsageException error =
        assertThrows(
            UsageException.class, () -> Script.of("old.sql", "SELECT 'é'".getBytes(ISO_8859_1)));

    assertEquals("old.sql is not UTF-8 text. Save it as UTF-8.", error.getMessage());
  }

  @Test
  void commentsAloneAreNoStatement() {
    assertEquals(List.of(), split("-- nothing\n/* at all */;\n"));
  }

  @Test
  void whatIsNeverClosedIsLeftForSparkToRefuse() {
    assertEquals(List.of("SELECT 'a; DROP TABLE t;"), split("SELECT 'a; DROP TABLE t;"));
    assertEquals(List.of("DELETE FROM t /* WHERE a;"), split("DELETE FROM t /* WHERE a;"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "SELECT 1;", "SELECT 1; -- done", "exit", " Quit; ", "help"})
  void enterRuns(String typed) {
    assertTrue(Prompt.isReady(typed));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1",
        "SELECT 1; SELECT",
        "SELECT 'a;",
        "SELECT 1 -- ;",
        "/* ;",
        "BEGIN SELECT 1;"
      })
  void enterStartsAnotherLine(String typed) {
    assertFalse(Prompt.isReady(typed));
  }

  private static List<String> split(String text) {
    return new Script("s", text).statements().stream().map(Statement::sql).toList();
  }
}
