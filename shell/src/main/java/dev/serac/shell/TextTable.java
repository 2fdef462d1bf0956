package dev.serac.shell;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** A result in aligned columns, for people. */
final class TextTable {
  /** The widths come from this many rows, so that any number of rows can follow. */
  private static final int MEASURED_ROWS = 1000;

  /** Stored text must not move the cursor or send the terminal commands. */
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final StructField[] fields;
  private final int[] widths;
  private final Writer out;

  private TextTable(StructField[] fields, Writer out) {
    this.fields = fields;
    this.widths = new int[fields.length];
    this.out = out;
  }

  static void write(StructType schema, Iterator<List<@Nullable String>> rows, Writer out)
      throws IOException {
    TextTable table = new TextTable(schema.fields(), out);
    List<String> header = Arrays.asList(schema.fieldNames());
    List<List<@Nullable String>> first = Lists.newArrayList(Iterators.limit(rows, MEASURED_ROWS));
    table.measure(header);
    first.forEach(table::measure);

    table.writeRow(header);
    table.writeRule();
    for (var all = Iterators.concat(first.iterator(), rows); all.hasNext(); ) {
      table.writeRow(all.next());
    }
    out.write('\n');
  }

  private void measure(List<? extends @Nullable String> row) {
    for (int column = 0; column < widths.length; column++) {
      for (String line : lines(row.get(column))) {
        widths[column] = Math.max(widths[column], width(line));
      }
    }
  }

  private void writeRule() throws IOException {
    // Under a query plan, a rule as long as its longest line would fill the screen.
    int longest = widths.length == 1 ? 80 : Integer.MAX_VALUE;
    out.write(
        Arrays.stream(widths)
            .mapToObj(width -> "-".repeat(Math.min(width, longest)))
            .collect(Collectors.joining("-+-", "", "\n")));
  }

  private void writeRow(List<? extends @Nullable String> row) throws IOException {
    List<List<String>> cells = row.stream().map(TextTable::lines).toList();
    int height = cells.stream().mapToInt(List::size).max().orElse(1);
    for (int line = 0; line < height; line++) {
      List<String> parts = new ArrayList<>();
      for (int column = 0; column < widths.length; column++) {
        List<String> cell = cells.get(column);
        parts.add(pad(line < cell.size() ? cell.get(line) : "", column));
      }
      out.append(String.join(" | ", parts).stripTrailing()).append('\n');
    }
  }

  private String pad(String text, int column) {
    String padding = " ".repeat(Math.max(0, widths[column] - width(text)));
    return fields[column].dataType() instanceof NumericType ? padding + text : text + padding;
  }

  private static List<String> lines(@Nullable String cell) {
    if (cell == null) {
      return List.of("NULL");
    }
    return cell.isEmpty() ? List.of("") : cell.lines().map(TextTable::escape).toList();
  }

  private static String escape(String line) {
    return CONTROL
        .matcher(line)
        .replaceAll(
            control -> {
              int code = control.group().charAt(0);
              return Matcher.quoteReplacement(code == '\t' ? "\\t" : "\\x%02x".formatted(code));
            });
  }

  /** On a terminal, Chinese letters and emoji take two columns, and accents none. */
  private static int width(String text) {
    return text.codePoints().map(WCWidth::wcwidth).sum();
  }
}
