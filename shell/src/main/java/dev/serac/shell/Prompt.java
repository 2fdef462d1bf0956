package dev.serac.shell;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive shell: line editing, history, and statements over several lines. */
final class Prompt {
  private static final Set<String> EXIT = Set.of("exit", "quit", "\\q");
  private static final Set<String> HELP = Set.of("help", "?", "\\?");
  private static final String HELP_TEXT =
      """
      Type Spark SQL, and end each statement with a semicolon. For example:
        CREATE TABLE t (id INT, name STRING);    SHOW TABLES;    DESCRIBE t;
      Up and Down walk the history, and Ctrl-R searches it.
      Ctrl-C cancels the statement. Ctrl-D or exit leaves the shell.""";

  private Prompt() {}

  static void run(Runner runner) throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder()
            .system(true)
            .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
            .encoding(StandardCharsets.UTF_8)
            .dumb(true)
            .build()) {
      // While a line is being edited, JLine handles Ctrl-C itself.
      terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
      LineReader reader = reader(terminal);
      reader.printAbove("End a statement with a semicolon. Type help for help, or exit to leave.");
      while (true) {
        String text = read(reader, runner.currentNamespace() + "> ");
        if (EXIT.contains(command(text))) {
          return;
        } else if (HELP.contains(command(text))) {
          reader.printAbove(HELP_TEXT);
        } else {
          runAll(runner, text);
        }
      }
    }
  }

  /** Whether Enter runs the text, or starts another line of it. */
  static boolean isReady(String text) {
    return EXIT.contains(command(text))
        || HELP.contains(command(text))
        || new Splitter(text).isComplete();
  }

  private static void runAll(Runner runner, String text) {
    for (Statement statement : new Script("", text).statements()) {
      if (runner.runTyped(statement) != Outcome.DONE) {
        return;
      }
    }
  }

  private static String read(LineReader reader, String prompt) {
    try {
      return reader.readLine(prompt);
    } catch (UserInterruptException e) {
      return "";
    } catch (EndOfFileException e) {
      return "exit";
    }
  }

  private static LineReader reader(Terminal terminal) {
    return LineReaderBuilder.builder()
        .terminal(terminal)
        .parser(Prompt::parse)
        .variable(
            LineReader.HISTORY_FILE, Path.of(System.getProperty("user.home"), ".serac_history"))
        .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
        // Otherwise JLine would take ! for a history event, and drop the backslashes in strings.
        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
        .option(LineReader.Option.INSERT_TAB, true)
        .build();
  }

  private static ParsedLine parse(String text, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && !isReady(text)) {
      throw new EOFError(-1, cursor, "The statement has no semicolon yet");
    }
    return new DefaultParser().parse(text, cursor, context);
  }

  private static String command(String text) {
    return text.replace(';', ' ').strip().toLowerCase(Locale.ROOT);
  }
}
