package dev.serac.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.Signals;

/** Runs the scripts that the flags name, the script on standard input, or a prompt. */
public final class Main {
  private static final int USAGE_ERROR = 2;

  private Main() {}

  public static void main(String[] arguments) {
    // Only results reach standard output, whatever a library or a user's function prints.
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    System.setOut(err);
    System.setErr(err);
    Writer out =
        new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8));
    int status;
    try {
      status = run(Flags.parse(arguments), out, err);
    } catch (UsageException e) {
      err.println("serac: " + e.getMessage());
      status = USAGE_ERROR;
    } catch (IOException e) {
      err.println("serac: " + e.getMessage());
      status = Outcome.FAILED.exitStatus();
    }
    System.exit(status);
  }

  private static int run(Flags flags, Writer out, PrintStream err) throws IOException {
    if (flags.help()) {
      out.append(Flags.usage()).flush();
      return 0;
    }
    // Every script is read before Spark starts, so that a mistyped name fails at once.
    List<Script> scripts = new ArrayList<>(flags.scripts());
    // The launcher says which streams are terminals: Java cannot tell them apart.
    if (scripts.isEmpty() && !Boolean.getBoolean("serac.shell.input-is-terminal")) {
      scripts.add(Script.of("standard input", System.in.readAllBytes()));
    }
    if (flags.verbose()) {
      // Read by log4j2.properties, so it must be set before the first logger is made.
      System.setProperty("serac.shell.log", "info");
      System.setProperty("serac.shell.trace", "%ex");
    }
    if (scripts.isEmpty()) {
      err.println("Serac, on the warehouse " + flags.warehouse() + ". Starting Spark...");
    }
    Runner runner;
    try {
      runner = new Runner(Lakehouse.start(flags), flags, out, err);
    } catch (Exception e) {
      err.println(new Failure(e).describe("Cannot start", flags.verbose()));
      return Outcome.FAILED.exitStatus();
    }
    if (scripts.isEmpty()) {
      Prompt.run(runner);
      return 0;
    }
    Signals.register("INT", runner::cancel);
    return runner.run(scripts).exitStatus();
  }
}
