package dev.serac.shell;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlagsTest {
  @Test
  void scriptsKeepTheirOrderAndTheirText(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("my script.sql"), "SELECT 2");

    Flags flags =
        Flags.parse("-e", "-- first\nSELECT 1", "-f", file.toString(), "-e", "\"quoted\"");

    assertEquals(
        List.of("-- first\nSELECT 1", "SELECT 2", "\"quoted\""),
        flags.scripts().stream().map(Script::text).toList());
  }

  @Test
  void noPromisedFlagIsGone(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("empty"));
    Path root = Path.of(System.getProperty("serac.root", ".."));
    List<String> promised =
        Files.readAllLines(root.resolve("it/src/test/resources/promises/surface.txt")).stream()
            .dropWhile(line -> !line.equals("[launcher flags]"))
            .skip(1)
            .takeWhile(line -> !line.isEmpty())
            .toList();

    assertTrue(promised.contains("--help"));
    for (String line : promised) {
      String[] words = line.split(" ");
      Arrays.setAll(words, i -> words[i].equals("FILE") ? file.toString() : words[i]);
      assertDoesNotThrow(() -> Flags.parse(words), line);
    }
  }

  @Test
  void flagsWinOverAPropertiesFileWhereverTheyStand(@TempDir Path folder) throws IOException {
    String text =
        "\uFEFFa  file\r\n# note\r\nb=file\r\nc  é \r\n" + Lakehouse.WAREHOUSE_KEY + " s3://w";
    String file = Files.writeString(folder.resolve("stand.conf"), text).toString();

    Flags flags = Flags.parse("--conf", "b=flag", "--properties-file", file, "--conf", "d=flag");

    assertEquals(
        Map.of("a", "file", "b", "flag", "c", "é", "d", "flag", Lakehouse.WAREHOUSE_KEY, "s3://w"),
        flags.conf());
    assertEquals("s3://w", flags.warehouse());
    assertEquals("/w", Flags.parse("--properties-file", file, "--warehouse", "/w").warehouse());
    assertThrows(UsageException.class, () -> Flags.parse("--properties-file", file + ".missing"));
  }

  @Test
  void aFormatIsTakenInAnyLetterCase() {
    assertEquals(Format.TABLE, Flags.parse().format());
    assertEquals(Format.CSV, Flags.parse("--format=CSV").format());
  }

  @Test
  void aWarehouseIsAnAbsolutePathOrAUri() {
    assertEquals(Path.of("serac-warehouse").toAbsolutePath().toString(), Flags.parse().warehouse());
    assertEquals("/a b/c", Flags.parse("--warehouse", "/a b/./c/").warehouse());
    assertEquals("s3a://bucket/w", Flags.parse("--warehouse", "s3a://bucket/w").warehouse());
    assertEquals(
        System.getProperty("user.home") + "/w", Flags.parse("--warehouse=~/w").warehouse());
  }

  @Test
  void settingsOverrideTheDefaultsAndAddToTheExtensions() {
    Map<String, String> settings =
        Lakehouse.settings(
            Flags.parse(
                "--conf",
                "spark.master = local[1]",
                "--conf",
                "spark.sql.extensions=my.Rules",
                "--conf=spark.sql.catalog.lakehouse.uri=jdbc:postgresql://db/x?ssl=true"));

    assertEquals("local[1]", settings.get("spark.master"));
    assertEquals("dev.serac.spark.SeracExtensions,my.Rules", settings.get("spark.sql.extensions"));
    assertEquals(
        "jdbc:postgresql://db/x?ssl=true", settings.get("spark.sql.catalog.lakehouse.uri"));
  }

  @ParameterizedTest
  @CsvSource({
    "--format xml, 'table, csv or json'",
    "--conf spark.master, KEY=VALUE",
    "--warehose w, --warehose",
    "--warehouse=, is empty",
    "-e, Missing argument",
    "tour.sql, -f FILE",
    "-f nowhere.sql, nowhere.sql does not exist"
  })
  void aWrongFlagIsExplained(String line, String explanation) {
    UsageException error = assertThrows(UsageException.class, () -> Flags.parse(line.split(" ")));

    assertTrue(error.getMessage().contains(explanation), error.getMessage());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-e",
        "-f",
        "--warehouse",
        "--conf",
        "--properties-file",
        "--format",
        "--verbose",
        "--help"
      })
  void theUsageListsEveryFlag(String flag) throws IOException {
    assertTrue(Flags.usage().contains("\n  " + flag + " "));
  }
}
