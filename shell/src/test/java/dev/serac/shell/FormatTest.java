package dev.serac.shell;

import static java.util.Arrays.asList;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class FormatTest {
  private static final StructType SCHEMA =
      new StructType().add("name", DataTypes.StringType).add("total", DataTypes.LongType);

  @Test
  void aTableAlignsByWhatATerminalShows() throws IOException {
    List<List<String>> rows =
        List.of(asList("東京都", "7"), asList("two\nlines", null), asList("\033[1m", "123456"));

    assertEquals(
        """
        name    |  total
        --------+-------
        東京都  |      7
        two     |   NULL
        lines   |
        \\x1b[1m | 123456

        """,
        written(Format.TABLE, rows));
  }

  @Test
  void aValueAfterTheMeasuredRowsIsNotCut() throws IOException {
    List<List<String>> rows = new ArrayList<>(Collections.nCopies(1500, List.of("a", "1")));
    rows.add(List.of("a much longer name", "2"));

    List<String> lines = written(Format.TABLE, rows).lines().toList();

    assertEquals("a much longer name |     2", lines.get(1502));
  }

  @Test
  void anEmptyResultShowsItsColumns() throws IOException {
    assertEquals("name | total\n-----+------\n\n", written(Format.TABLE, List.of()));
    assertEquals("name,total\n", written(Format.CSV, List.of()));
  }

  @Test
  void csvQuotesWhatItMustAndTellsNullFromEmpty() throws IOException {
    List<List<String>> rows = List.of(asList("a,\"b\"\nc", "1"), asList("", null));

    assertEquals("name,total\n\"a,\"\"b\"\"\nc\",1\n\"\",\n", written(Format.CSV, rows));
  }

  private static String written(Format format, List<List<String>> rows) throws IOException {
    StringWriter out = new StringWriter();
    format.write(SCHEMA, rows.iterator(), out);
    return out.toString();
  }
}
