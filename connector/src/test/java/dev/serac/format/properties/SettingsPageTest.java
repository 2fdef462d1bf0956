package dev.serac.format.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** Keeps docs/settings.md true to the properties that the code declares. */
class SettingsPageTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `([^`]+)` \\|([^|]*)\\|");
  private static final Pattern LITERAL = Pattern.compile("^`([^`]+)`");

  private final String page;

  SettingsPageTest() throws IOException {
    page = Files.readString(Path.of(System.getProperty("serac.root", ".."), "docs", "settings.md"));
  }

  @Test
  void everyTablePropertyIsListedWithItsDefaultOrAsHavingNoEffect() {
    Map<String, String> defaults = defaultsUnder("Table properties");
    String withoutEffect = section("Without effect");

    for (Property<?> property : TableProperties.all()) {
      if (defaults.containsKey(property.key())) {
        assertDefault(property, defaults.get(property.key()));
      } else {
        assertTrue(withoutEffect.contains("`" + property + "`"), property + " is not on the page");
      }
    }
    for (ColumnProperty<?> property : TableProperties.perColumn()) {
      assertTrue(defaults.containsKey(property.key("NAME")), property.prefix() + " is not listed");
    }
  }

  @Test
  void everyListedTablePropertyExists() {
    Set<String> unknown = new TreeSet<>(defaultsUnder("Table properties").keySet());

    TableProperties.all().forEach(property -> unknown.remove(property.key()));
    TableProperties.perColumn().forEach(property -> unknown.remove(property.key("NAME")));

    assertEquals(Set.of(), unknown);
  }

  @Test
  void theViewPropertiesAreListedWithTheirDefaults() {
    Map<String, String> defaults = defaultsUnder("View properties");

    assertEquals(
        ViewProperties.all().stream().map(Property::key).collect(Collectors.toSet()),
        defaults.keySet());
    ViewProperties.all().forEach(property -> assertDefault(property, defaults.get(property.key())));
  }

  /** A default in backticks is a value. One in plain words stands for a property that is unset. */
  private static void assertDefault(Property<?> property, String cell) {
    Matcher literal = LITERAL.matcher(cell);
    String message = "The default of " + property;
    if (literal.find()) {
      assertEquals(
          property.defaultValue(), property.type().parse(message, literal.group(1)), message);
    } else {
      assertTrue(Set.of(Optional.empty(), "").contains(property.defaultValue()), message);
    }
  }

  private Map<String, String> defaultsUnder(String heading) {
    return ROW.matcher(section(heading))
        .results()
        .collect(Collectors.toMap(row -> row.group(1), row -> row.group(2).strip()));
  }

  private String section(String heading) {
    String rest = StringUtils.substringAfter(page, "\n## " + heading + "\n");
    return StringUtils.substringBefore(rest, "\n## ");
  }
}
