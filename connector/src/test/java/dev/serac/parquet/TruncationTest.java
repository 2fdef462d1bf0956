package dev.serac.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.api.Test;

class TruncationTest {
  private static final String HIGHEST = Character.toString(Character.MAX_CODE_POINT);

  @Test
  void textIsCutBetweenCharacters() {
    assertEquals("ёж🧊", text(Truncation.TEXT.lower(bytes("ёж🧊ик"), 3)));
    assertEquals("ёж🧋", text(Truncation.TEXT.upper(bytes("ёж🧊ик"), 3)));
    assertEquals("ёж", text(Truncation.TEXT.upper(bytes("ёж"), 2)));
  }

  @Test
  void roundingUpSkipsSurrogatesAndCarries() {
    assertEquals("a\uE000", text(Truncation.TEXT.upper(bytes("a\uD7FFz"), 2)));
    assertEquals("b", text(Truncation.TEXT.upper(bytes("a" + HIGHEST + "z"), 2)));
    assertArrayEquals(new byte[] {2}, Truncation.BINARY.upper(new byte[] {1, -1, -1}, 2));
  }

  @Test
  void theHighestValuesHaveNoShorterUpperBound() {
    assertNull(Truncation.TEXT.upper(bytes(HIGHEST.repeat(3)), 2));
    assertNull(Truncation.BINARY.upper(new byte[] {-1, -1, 0}, 2));
  }

  @Test
  void malformedTextHasNoBounds() {
    assertNull(Truncation.TEXT.lower(new byte[] {'a', (byte) 0xC3}, 16));
    assertNull(Truncation.TEXT.upper(new byte[] {(byte) 0xFF, 'a'}, 1));
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }
}
