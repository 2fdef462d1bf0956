package dev.serac.shell;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.hex;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.to_json;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** How results are printed. Spark turns the values into text, in the session's time zone. */
enum Format {
  TABLE {
    @Override
    void write(StructType schema, Iterator<List<@Nullable String>> rows, Writer out)
        throws IOException {
      TextTable.write(schema, rows, out);
    }
  },

  /** RFC 4180 with a header. As in PostgreSQL, NULL is nothing and an empty string is "". */
  CSV {
    @Override
    void write(StructType schema, Iterator<List<@Nullable String>> rows, Writer out)
        throws IOException {
      out.write(csvLine(Arrays.asList(schema.fieldNames())));
      while (rows.hasNext()) {
        out.write(csvLine(rows.next()));
      }
    }
  },

  /** One object a line. */
  JSON {
    @Override
    Column[] textColumns(StructField[] fields) {
      Column[] named = new Column[fields.length];
      Arrays.setAll(named, i -> col(columnName(i)).as(fields[i].name()));
      return new Column[] {to_json(struct(named), JSON_OPTIONS)};
    }

    @Override
    void write(StructType schema, Iterator<List<@Nullable String>> rows, Writer out)
        throws IOException {
      while (rows.hasNext()) {
        out.append(rows.next().get(0)).append('\n');
      }
    }
  };

  /** By itself, Spark leaves out nulls and cuts timestamps to milliseconds. */
  private static final Map<String, String> JSON_OPTIONS =
      Map.of(
          "ignoreNullFields", "false",
          "timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX",
          "timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");

  static Format named(String name) {
    return Arrays.stream(values())
        .filter(format -> format.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () -> new UsageException("Unknown format '" + name + "'. Use table, csv or json."));
  }

  /** The result as the string columns that {@link #write} takes. */
  Dataset<Row> asText(Dataset<Row> result) {
    StructField[] fields = result.schema().fields();
    // A result may repeat a name, so its columns are taken by position.
    String[] names =
        IntStream.range(0, fields.length).mapToObj(Format::columnName).toArray(String[]::new);
    return result.toDF(names).select(textColumns(fields));
  }

  abstract void write(StructType schema, Iterator<List<@Nullable String>> rows, Writer out)
      throws IOException;

  Column[] textColumns(StructField[] fields) {
    Column[] columns = new Column[fields.length];
    for (int i = 0; i < fields.length; i++) {
      Column column = col(columnName(i));
      columns[i] = fields[i].dataType() instanceof BinaryType ? hex(column) : column.cast("string");
    }
    return columns;
  }

  private static String columnName(int position) {
    return "c" + position;
  }

  private static String csvLine(List<? extends @Nullable String> cells) {
    return cells.stream().map(Format::csvCell).collect(Collectors.joining(",", "", "\n"));
  }

  private static String csvCell(@Nullable String cell) {
    if (cell == null) {
      return "";
    }
    boolean quoted = cell.isEmpty() || StringUtils.containsAny(cell, ",\"\r\n");
    return quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }
}
