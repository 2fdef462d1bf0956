package dev.serac.spark.syntax;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.Vocabulary;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;
import org.apache.spark.sql.catalyst.util.SparkParserUtils$;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A cursor over SQL text. Spark's lexer cuts the text, so comments, quoting and letter case mean
 * what they mean in every other statement. Text is lexed only as far as it is read.
 */
public final class Tokens {
  private static final int BACKQUOTED_IDENTIFIER = tokenType("BACKQUOTED_IDENTIFIER");
  private static final int BIGINT_LITERAL = tokenType("BIGINT_LITERAL");
  private static final int DOUBLEQUOTED_STRING = tokenType("DOUBLEQUOTED_STRING");
  private static final int INTEGER_VALUE = tokenType("INTEGER_VALUE");
  private static final int STRING_LITERAL = tokenType("STRING_LITERAL");

  private final CommonTokenStream stream;
  private final Parameters parameters;
  private int positionalParametersRead;

  public Tokens(String text, Parameters parameters) {
    SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(text)));
    lexer.removeErrorListeners();
    this.stream = new CommonTokenStream(lexer);
    this.parameters = parameters;
  }

  /** Whether the next tokens are these keywords or symbols. Consumes nothing. */
  public boolean at(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!Ascii.equalsIgnoreCase(stream.LT(i + 1).getText(), words[i])) {
        return false;
      }
    }
    return true;
  }

  /** Consumes these keywords or symbols if all of them come next. */
  public boolean accept(String... words) {
    if (!at(words)) {
      return false;
    }
    for (int i = 0; i < words.length; i++) {
      stream.consume();
    }
    return true;
  }

  public void expect(String... words) {
    for (String word : words) {
      if (!accept(word)) {
        throw unexpected(word);
      }
    }
  }

  /** Requires the end of the statement, after any semicolons. */
  public void expectEnd() {
    while (at(";")) {
      stream.consume();
    }
    if (stream.LA(1) != Token.EOF) {
      throw unexpected("the end of the statement");
    }
  }

  /** One or more items with commas between them. */
  public <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  /** A {@link #list} that may stand in parentheses. */
  public <T> List<T> bracketedList(Supplier<T> item) {
    if (!accept("(")) {
      return list(item);
    }
    List<T> items = list(item);
    expect(")");
    return items;
  }

  /** A dotted name, each part plain, quoted or given by {@code IDENTIFIER(text)}. */
  public List<String> name() {
    List<String> parts = new ArrayList<>();
    do {
      if (accept("IDENTIFIER", "(")) {
        parts.addAll(
            CollectionConverters.asJava(
                CatalystSqlParser$.MODULE$.parseMultipartIdentifier(string())));
        expect(")");
      } else {
        parts.add(namePart());
      }
    } while (accept("."));
    return List.copyOf(parts);
  }

  /** A name without dots. */
  public String simpleName() {
    Token start = stream.LT(1);
    List<String> parts = name();
    if (parts.size() > 1) {
      throw SyntaxErrors.unexpected(start, "a name without dots, or one in backquotes");
    }
    return parts.get(0);
  }

  private String namePart() {
    Token token = stream.LT(1);
    String text = token.getText();
    boolean quoted =
        token.getType() == BACKQUOTED_IDENTIFIER
            || (token.getType() == DOUBLEQUOTED_STRING && SQLConf.get().doubleQuotedIdentifiers());
    if (quoted) {
      stream.consume();
      String quote = text.substring(0, 1);
      return text.substring(1, text.length() - 1).replace(quote + quote, quote);
    }
    // Keywords have token types of their own, and any of them may be a name.
    boolean isWord =
        token.getType() != INTEGER_VALUE
            && text.codePoints().allMatch(c -> Character.isLetterOrDigit(c) || c == '_');
    if (!isWord) {
      throw unexpected("a name");
    }
    stream.consume();
    return text;
  }

  public boolean atString() {
    return stream.LA(1) == STRING_LITERAL
        || (stream.LA(1) == DOUBLEQUOTED_STRING && !SQLConf.get().doubleQuotedIdentifiers())
        || atParameter();
  }

  /** A string literal or a parameter. Neighbours are joined, with or without {@code ||}. */
  public String string() {
    StringBuilder text = new StringBuilder();
    do {
      if (!atString()) {
        throw unexpected("a string");
      }
      text.append(atParameter() ? parameter() : SparkParserUtils$.MODULE$.string(next()));
    } while (accept("||") || atString());
    return text.toString();
  }

  public boolean atNumber() {
    return stream.LA(1) == INTEGER_VALUE
        || stream.LA(1) == BIGINT_LITERAL
        || at("-")
        || atParameter();
  }

  /** A whole number: a literal, a parameter, or digits in quotes. */
  public long number() {
    Token start = stream.LT(1);
    Long number = null;
    if (atString()) {
      number = Longs.tryParse(string().strip());
    } else if (atNumber()) {
      String sign = accept("-") ? "-" : "";
      number = Longs.tryParse(sign + stream.LT(1).getText().replaceFirst("[lL]$", ""));
      if (number != null) {
        stream.consume();
      }
    }
    if (number == null) {
      throw SyntaxErrors.unexpected(start, "a whole number of at most 64 bits");
    }
    return number;
  }

  /** A {@link #number} from 1 to {@link Integer#MAX_VALUE}. */
  public int count() {
    Token start = stream.LT(1);
    long number = number();
    if (number < 1 || number > Integer.MAX_VALUE) {
      throw SyntaxErrors.unexpected(start, "a number from 1 to " + Integer.MAX_VALUE);
    }
    return (int) number;
  }

  /** A string, or any one token as it is written: the value of a table property. */
  public String stringOrWord() {
    if (atString()) {
      return string();
    }
    if (stream.LA(1) == Token.EOF) {
      throw unexpected("a value");
    }
    return next().getText();
  }

  /** The error for the next token, where {@code expected} should have come. */
  public RuntimeException unexpected(String expected) {
    return SyntaxErrors.unexpected(stream.LT(1), expected);
  }

  private boolean atParameter() {
    return at("?") || at(":");
  }

  private String parameter() {
    Token marker = next();
    String name = marker.getText().equals(":") ? namePart() : null;
    @Nullable Literal value =
        name == null ? parameters.at(positionalParametersRead++) : parameters.named(name);
    if (value == null || value.value() == null) {
      throw SyntaxErrors.unboundParameter(marker.getText() + (name == null ? "" : name));
    }
    return value.value().toString();
  }

  private Token next() {
    Token token = stream.LT(1);
    stream.consume();
    return token;
  }

  /** The lexer's own constants would be inlined, and each version of Spark numbers them anew. */
  private static int tokenType(String name) {
    Vocabulary known = SqlBaseLexer.VOCABULARY;
    return IntStream.rangeClosed(0, known.getMaxTokenType())
        .filter(type -> name.equals(known.getSymbolicName(type)))
        .findFirst()
        .orElseThrow();
  }
}
