package dev.serac.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import com.google.common.primitives.Bytes;
import dev.serac.error.SeracException;
import dev.serac.format.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives a reader seeded mutations of a whole file. It must read each, or refuse it by name. {@code
 * -Dserac.fuzz.rounds} sets how many.
 */
public final class Fuzz {
  /** Tests with this tag run in a JVM of their own, with a heap of 128 MB. */
  public static final String SMALL_HEAP = "small-heap";

  private static final int ROUNDS = Integer.getInteger("serac.fuzz.rounds", 1500);

  /** Extremes as single bytes, as words of either byte order, and as variable-length numbers. */
  private static final List<byte[]> ODD_BYTES =
      Stream.of(
              "00 01 7f 80 ff 00000000 ffffffff ffffff7f 7fffffff ffffff0f 0fffffff feffff7f feffffff07 feffffff0f feffffffffffffffff01 ffffffffffffffffff01"
                  .split(" "))
          .map(HexFormat.of()::parseHex)
          .toList();

  private static final JsonNode ODD_VALUES =
      Json.parse(
          """
          [null, true, -1, 0, 2147483647, 9223372036854775807, 1e400, 1.5, "", "x", [], {}, [null],
           [[]], [{}], "bucket[0]", "truncate[-1]", "fixed[2147483647]", "decimal(99,-1)", "1e999999999"]""");

  private Fuzz() {}

  public static void bytes(String name, byte[] whole, Consumer<byte[]> reader) {
    run(name, whole, random -> mutated(whole, random), reader);
  }

  /** Also mutations that leave valid JSON, which get past the tokenizer. */
  public static void json(String name, byte[] whole, Consumer<byte[]> reader) {
    JsonNode tree = Json.parse(new String(whole, UTF_8));
    run(
        name,
        whole,
        random -> random.nextInt(3) == 0 ? mutated(whole, random) : mutated(tree, random),
        reader);
  }

  private static void run(
      String name, byte[] whole, Function<Random, byte[]> mutation, Consumer<byte[]> reader) {
    reader.accept(whole);
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      try {
        reader.accept(mutation.apply(random));
      } catch (SeracException refusal) {
        assertTrue(refusal.getMessage().contains(name), refusal.getMessage());
        refused++;
      } catch (RuntimeException | VirtualMachineError unclear) {
        throw new AssertionError("No clear error in round " + round, unclear);
      }
    }
    assertTrue(refused > ROUNDS / 10, "Only " + refused + " were refused");
  }

  private static byte[] mutated(byte[] whole, Random random) {
    int from = random.nextInt(whole.length);
    byte[] patch =
        switch (random.nextInt(3)) {
          case 0 -> new byte[] {(byte) random.nextInt()};
          case 1 -> ODD_BYTES.get(random.nextInt(ODD_BYTES.size()));
          default -> Arrays.copyOfRange(whole, from, from + random.nextInt(20));
        };
    int at = random.nextInt(whole.length);
    // Most keep the length, or every offset behind them would be wrong at once.
    int end = Math.min(whole.length, at + (random.nextInt(5) > 0 ? patch.length : 1));
    return Bytes.concat(
        Arrays.copyOf(whole, at), patch, Arrays.copyOfRange(whole, end, whole.length));
  }

  private static byte[] mutated(JsonNode whole, Random random) {
    JsonNode copy = whole.deepCopy();
    List<JsonNode> nodes = new ArrayList<>(List.of(copy));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).forEach(nodes::add);
    }
    List<JsonNode> parents = nodes.stream().filter(node -> !node.isEmpty()).toList();
    JsonNode parent = parents.get(random.nextInt(parents.size()));
    int child = random.nextInt(parent.size());
    JsonNode value =
        random.nextBoolean()
            ? ODD_VALUES.get(random.nextInt(ODD_VALUES.size()))
            : nodes.get(random.nextInt(nodes.size())).deepCopy();
    if (parent instanceof ObjectNode object) {
      object.set(Iterators.get(object.fieldNames(), child), value);
    } else {
      ((ArrayNode) parent).set(child, value);
    }
    return copy.toString().getBytes(UTF_8);
  }
}
