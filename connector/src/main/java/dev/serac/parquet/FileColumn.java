package dev.serac.parquet;

import dev.serac.format.Field;
import dev.serac.format.Type;
import dev.serac.format.Values;
import dev.serac.parquet.column.Leaf;
import dev.serac.parquet.column.Physical;
import dev.serac.parquet.page.PageEncoder;

/**
 * One leaf of a file that is to be written.
 *
 * @param field the field that it stores; a variant has two leaves
 * @param dictionaryBytes the limit of a chunk's dictionary, or 0 for none
 */
public record FileColumn(
    Field field, ColumnSettings settings, PageEncoder encoder, int dictionaryBytes) {

  /** The longest binary bound in a footer. */
  public static final int CHUNK_BOUND_BYTES = 256;

  private static final int MAX_BYTES_PER_CHARACTER = 4;

  static FileColumn of(Leaf leaf, Field field, ParquetSettings file) {
    ColumnSettings settings = file.column(field.id());
    // One byte more than any bound that is written tells a value that was cut from a whole one.
    long longest =
        Math.max(
            CHUNK_BOUND_BYTES, (long) MAX_BYTES_PER_CHARACTER * settings.metrics().boundLength());
    PageEncoder encoder =
        new PageEncoder(leaf, file.pages(), (int) Math.min(longest + 1, Integer.MAX_VALUE));
    boolean dictionary = settings.dictionary() && leaf.physical() != Physical.BOOLEAN;
    return new FileColumn(field, settings, encoder, dictionary ? file.dictionaryBytes() : 0);
  }

  public Leaf leaf() {
    return encoder.leaf();
  }

  public Type type() {
    return field.type();
  }

  public boolean hasBounds() {
    // The two parts of a variant are plain binary columns to Parquet.
    return settings.statistics() && (Values.hasOrder(type()) || type().kind() == Type.Kind.VARIANT);
  }
}
