package dev.serac.parquet.column;

import org.apache.parquet.column.ColumnDescriptor;

/** The stored shape of one primitive column of a Parquet schema. */
public record Leaf(ColumnDescriptor descriptor, Physical physical) {
  /** Levels are held in bytes. */
  public static final int MAX_LEVEL = Byte.MAX_VALUE;

  public static Leaf of(ColumnDescriptor descriptor) {
    return new Leaf(descriptor, Physical.of(descriptor.getPrimitiveType()));
  }

  public int maxDefinition() {
    return descriptor.getMaxDefinitionLevel();
  }

  public int maxRepetition() {
    return descriptor.getMaxRepetitionLevel();
  }

  public int fixedLength() {
    return descriptor.getPrimitiveType().getTypeLength();
  }

  public Vector newVector() {
    return physical.isNumber()
        ? new NumberVector(physical)
        : new BinaryVector(physical, fixedLength());
  }

  public ColumnBuffer newBuffer() {
    return new ColumnBuffer(newVector(), maxDefinition());
  }

  @Override
  public String toString() {
    return String.join(".", descriptor.getPath());
  }
}
