package dev.serac.catalog.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A statement with its parameters. Names only ever travel as parameters.
 *
 * @param mustMatch whether a transaction is given up if this statement changes no row
 */
record Sql(String text, List<Object> parameters, boolean mustMatch) {
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  static Sql of(String text, Object... parameters) {
    return new Sql(text, List.of(parameters), false);
  }

  static Sql matching(String text, Object... parameters) {
    return new Sql(text, List.of(parameters), true);
  }

  <T> List<T> query(Connection connection, Row<T> row) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text);
        ResultSet rows = bind(statement).executeQuery()) {
      List<T> values = new ArrayList<>();
      while (rows.next()) {
        values.add(row.read(rows));
      }
      return values;
    }
  }

  /** Returns false if it had to match, and did not. */
  boolean update(Connection connection) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      return bind(statement).executeUpdate() > 0 || !mustMatch;
    }
  }

  private PreparedStatement bind(PreparedStatement statement) throws SQLException {
    for (int i = 0; i < parameters.size(); i++) {
      statement.setObject(i + 1, parameters.get(i));
    }
    return statement;
  }
}
