package dev.serac.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;

/** Cuts text into statements. Spark's own lexer says what is a string, a name or a comment. */
final class Splitter {
  private static final Set<String> QUOTES = Set.of("'", "\"", "`");

  /** These follow the END of a block that neither BEGIN nor CASE opened. */
  private static final Set<Integer> UNCOUNTED_BLOCKS =
      Set.of(
          SqlBaseLexer.IF,
          SqlBaseLexer.WHILE,
          SqlBaseLexer.LOOP,
          SqlBaseLexer.REPEAT,
          SqlBaseLexer.FOR);

  private final CharStream text;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Statement> statements = new ArrayList<>();
  private boolean complete = true;

  Splitter(String sql) {
    var characters = CharStreams.fromString(sql);
    text = characters;
    SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseCharStream(characters));
    List<? extends Token> all = lexer.getAllTokens();
    for (int i = 0; i < all.size(); i++) {
      // A comment that is never closed stays in, so that Spark reports it instead of running less.
      boolean unclosed = lexer.has_unclosed_bracketed_comment && i == all.size() - 1;
      if (all.get(i).getChannel() == Token.DEFAULT_CHANNEL || unclosed) {
        tokens.add(all.get(i));
      }
    }
    for (int first = 0; first < tokens.size(); ) {
      int end = endOfStatement(first);
      if (end > first) {
        Interval span =
            Interval.of(tokens.get(first).getStartIndex(), tokens.get(end - 1).getStopIndex());
        statements.add(new Statement(text.getText(span), tokens.get(first).getLine()));
      }
      complete = end < tokens.size();
      first = end + 1;
    }
  }

  List<Statement> statements() {
    return statements;
  }

  /** Whether the last statement has its semicolon, so that a prompt need not wait for more. */
  boolean isComplete() {
    return complete;
  }

  /** The index of the semicolon that ends the statement, or the number of tokens. */
  private int endOfStatement(int first) {
    boolean block = startsBlock(first);
    int depth = 0;
    for (int i = first; i < tokens.size(); i++) {
      int type = type(i);
      if (type == SqlBaseLexer.SEMICOLON && depth <= 0) {
        return i;
      } else if (type == SqlBaseLexer.UNRECOGNIZED && QUOTES.contains(tokens.get(i).getText())) {
        // The quote is never closed, so every later semicolon is inside it.
        break;
      } else if (block) {
        depth += depthChange(i);
      }
    }
    return tokens.size();
  }

  private boolean startsBlock(int first) {
    int begin = type(first + 1) == SqlBaseLexer.COLON ? first + 2 : first;
    int next = type(begin + 1);
    return type(begin) == SqlBaseLexer.BEGIN
        && next != SqlBaseLexer.SEMICOLON
        && next != SqlBaseLexer.TRANSACTION;
  }

  private int depthChange(int index) {
    return switch (type(index)) {
      case SqlBaseLexer.BEGIN -> 1;
      case SqlBaseLexer.CASE -> type(index - 1) == SqlBaseLexer.END ? 0 : 1;
      case SqlBaseLexer.END -> UNCOUNTED_BLOCKS.contains(type(index + 1)) ? 0 : -1;
      default -> 0;
    };
  }

  private int type(int index) {
    return index < tokens.size() ? tokens.get(index).getType() : Token.EOF;
  }
}
