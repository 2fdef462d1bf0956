package dev.serac.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/**
 * What the command line asks for.
 *
 * @param scripts those of {@code -e} and {@code -f}, in the order given
 * @param warehouse an absolute path, or a URI
 */
record Flags(
    List<Script> scripts,
    String warehouse,
    Map<String, String> conf,
    Format format,
    boolean verbose,
    boolean help) {

  private static final String DEFAULT_WAREHOUSE = "serac-warehouse";
  private static final Options OPTIONS =
      new Options()
          .addOption("e", true, null)
          .addOption("f", true, null)
          .addOption(null, "warehouse", true, null)
          .addOption(null, "conf", true, null)
          .addOption(null, "properties-file", true, null)
          .addOption(null, "format", true, null)
          .addOption(null, "verbose", false, null)
          .addOption("h", "help", false, null);

  static Flags parse(String... arguments) {
    CommandLine line = split(arguments);
    List<Script> scripts = new ArrayList<>();
    Map<String, String> conf = new LinkedHashMap<>();
    Format format = Format.TABLE;
    for (Option option : line.getOptions()) {
      String value = option.getValue();
      switch (option.getKey()) {
        case "e" -> scripts.add(new Script("-e", value));
        case "f" -> scripts.add(Script.read(Path.of(value)));
        case "warehouse" -> conf.put(Lakehouse.WAREHOUSE_KEY, value);
        case "conf" -> addSetting(value, conf);
        case "properties-file" -> readSettings(Path.of(value)).forEach(conf::putIfAbsent);
        case "format" -> format = Format.named(value);
        default -> {}
      }
    }
    String warehouse = location(conf.getOrDefault(Lakehouse.WAREHOUSE_KEY, DEFAULT_WAREHOUSE));
    return new Flags(
        scripts, warehouse, conf, format, line.hasOption("verbose"), line.hasOption("help"));
  }

  static String usage() throws IOException {
    return Resources.toString(Resources.getResource(Flags.class, "usage.txt"), UTF_8);
  }

  private static CommandLine split(String... arguments) {
    CommandLine line;
    try {
      line =
          DefaultParser.builder()
              .setAllowPartialMatching(false)
              .setStripLeadingAndTrailingQuotes(false)
              .get()
              .parse(OPTIONS, arguments);
    } catch (ParseException e) {
      throw new UsageException(e.getMessage() + ". See serac --help.", e);
    }
    if (!line.getArgList().isEmpty()) {
      throw new UsageException(
          "Unexpected argument '%s'. Run a file with -f FILE, or quoted SQL with -e \"SQL\"."
              .formatted(line.getArgList().get(0)));
    }
    return line;
  }

  private static void addSetting(String setting, Map<String, String> conf) {
    String[] parts = setting.split("=", 2);
    if (parts.length < 2 || parts[0].isBlank()) {
      // The text is not repeated: it may be a password that lost its key.
      throw new UsageException("--conf takes KEY=VALUE, such as --conf spark.master=local[4].");
    }
    conf.put(parts[0].strip(), parts[1].strip());
  }

  private static Map<String, String> readSettings(Path file) {
    Properties settings = new Properties();
    try {
      settings.load(new StringReader(Files.readString(file).replace("\uFEFF", "")));
    } catch (IOException | IllegalArgumentException e) {
      throw new UsageException(
          "Cannot read the properties file " + file + " as UTF-8 text: " + e, e);
    }
    return Maps.transformValues(Maps.fromProperties(settings), String::strip);
  }

  private static String location(String warehouse) {
    if (warehouse.isBlank()) {
      throw new UsageException("--warehouse is empty. Give it a folder.");
    }
    if (warehouse.matches("\\w[\\w+.-]+:/.*")) {
      return warehouse;
    }
    // Shells leave the ~ in --warehouse=~/tables as it is.
    Path folder =
        warehouse.startsWith("~/")
            ? Path.of(System.getProperty("user.home"), warehouse.substring(2))
            : Path.of(warehouse).toAbsolutePath();
    if (Files.isRegularFile(folder)) {
      throw new UsageException(
          "The warehouse " + folder + " is a file. Give --warehouse a folder.");
    }
    return folder.normalize().toString();
  }
}
