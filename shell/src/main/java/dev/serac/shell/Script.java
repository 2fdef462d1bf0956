package dev.serac.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/**
 * SQL text of any number of statements.
 *
 * @param name what an error calls it
 */
record Script(String name, String text) {

  Script {
    // Scripts that were joined with cat have a byte-order mark at the start of later lines too.
    text = text.replaceAll("\r\n?", "\n").replaceAll("(?m)^\uFEFF", "");
  }

  static Script read(Path file) {
    try {
      return of(file.toString(), Files.readAllBytes(file));
    } catch (NoSuchFileException e) {
      throw new UsageException("The script " + file + " does not exist. Check its path.", e);
    } catch (IOException e) {
      throw new UsageException("Cannot read the script " + file + ": " + e, e);
    }
  }

  static Script of(String name, byte[] bytes) {
    try {
      return new Script(name, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw new UsageException(name + " is not UTF-8 text. Save it as UTF-8.", e);
    }
  }

  List<Statement> statements() {
    return new Splitter(text).statements();
  }
}
