package dev.serac.spark.syntax;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import org.antlr.v4.runtime.Token;

final class SyntaxErrors {
  private SyntaxErrors() {}

  static SeracException unexpected(Token token, String expected) {
    String found = token.getType() == Token.EOF ? "end of input" : "'" + token.getText() + "'";
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "Syntax error at %s (line %d, position %d): expected %s."
            .formatted(found, token.getLine(), token.getCharPositionInLine(), expected));
  }

  static SeracException unboundParameter(String marker) {
    return new SeracException(
        ErrorCode.INVALID_ARGUMENT,
        "The parameter " + marker + " is unbound or NULL. Pass a string or a number for it.");
  }
}
