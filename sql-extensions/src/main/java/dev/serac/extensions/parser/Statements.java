package dev.serac.extensions.parser;

import dev.serac.commit.Change;
import dev.serac.error.SeracException;
import dev.serac.extensions.ddl.AlterTable;
import dev.serac.extensions.ddl.CreateTableLike;
import dev.serac.extensions.ddl.Statement;
import dev.serac.extensions.ddl.TransactionStatement;
import dev.serac.spark.convert.SparkNames;
import dev.serac.spark.syntax.Tokens;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/** Tells Serac's statements from Spark's by their first words, and reads them. */
final class Statements {
  private Statements() {}

  /** Empty for a statement that is left to Spark, be it valid or not. */
  static Optional<Statement> read(Tokens tokens) {
    if (tokens.accept("ALTER", "TABLE")) {
      return tableName(tokens).flatMap(table -> alterTable(table, tokens));
    }
    if (tokens.accept("CREATE", "TABLE")) {
      boolean ifNotExists = tokens.accept("IF", "NOT", "EXISTS");
      return tableName(tokens).flatMap(table -> createTableLike(table, ifNotExists, tokens));
    }
    return transaction(tokens);
  }

  private static Optional<Statement> transaction(Tokens tokens) {
    Statement statement;
    // BEGIN alone opens a block of a SQL script.
    if (tokens.accept("START", "TRANSACTION") || tokens.accept("BEGIN", "TRANSACTION")) {
      statement = TransactionStatement.START;
    } else if (tokens.accept("COMMIT")) {
      statement = TransactionStatement.COMMIT;
    } else if (tokens.accept("ROLLBACK")) {
      statement = TransactionStatement.ROLLBACK;
    } else {
      return Optional.empty();
    }
    if (!tokens.accept("WORK")) {
      tokens.accept("TRANSACTION");
    }
    tokens.expectEnd();
    return Optional.of(statement);
  }

  private static Optional<List<String>> tableName(Tokens tokens) {
    try {
      return Optional.of(tokens.name());
    } catch (SeracException notAPlainName) {
      // Such as IDENTIFIER(concat(...)), which Spark's own statements accept.
      return Optional.empty();
    }
  }

  private static Optional<Statement> alterTable(List<String> table, Tokens tokens) {
    Optional<Change> change =
        LayoutClauses.read(tokens, SparkNames.nameCase()).or(() -> RefClauses.read(tokens));
    if (change.isEmpty()) {
      return Optional.empty();
    }
    tokens.expectEnd();
    return Optional.of(new AlterTable(table, change.get()));
  }

  private static Optional<Statement> createTableLike(
      List<String> table, boolean ifNotExists, Tokens tokens) {
    if (!tokens.accept("LIKE")) {
      return Optional.empty();
    }
    List<String> source = tokens.name();
    Map<String, String> properties = new LinkedHashMap<>();
    while (true) {
      if (tokens.accept("USING")) {
        properties.put(TableCatalog.PROP_PROVIDER, String.join(".", tokens.name()));
      } else if (tokens.accept("LOCATION")) {
        properties.put(TableCatalog.PROP_LOCATION, tokens.string());
      } else if (tokens.accept("TBLPROPERTIES", "(")) {
        tokens.list(() -> property(tokens)).forEach(p -> properties.put(p.getKey(), p.getValue()));
        tokens.expect(")");
      } else if (tokens.at("STORED") || tokens.at("ROW", "FORMAT")) {
        return Optional.empty();
      } else {
        tokens.expectEnd();
        return Optional.of(new CreateTableLike(table, source, ifNotExists, properties));
      }
    }
  }

  private static Map.Entry<String, String> property(Tokens tokens) {
    String key = tokens.atString() ? tokens.string() : String.join(".", tokens.name());
    tokens.expect("=");
    return Map.entry(key, tokens.stringOrWord());
  }
}
