package dev.serac.format;

import java.io.Serializable;
import java.util.List;

/** How rows are grouped into files. {@link TableMetadata#partitionType} gives its values' types. */
public record PartitionSpec(int specId, List<PartitionField> fields) implements Serializable {
  public static final int FIRST_FIELD_ID = 1000;
  public static final PartitionSpec UNPARTITIONED = new PartitionSpec(0, List.of());

  public PartitionSpec {
    fields = List.copyOf(fields);
  }

  /** Without fields, the id before the first. */
  public int highestFieldId() {
    return fields.stream().mapToInt(PartitionField::fieldId).max().orElse(FIRST_FIELD_ID - 1);
  }

  /** Format 1 keeps a dropped field as a void transform, so a spec with fields may be this too. */
  public boolean isUnpartitioned() {
    return fields.stream().allMatch(field -> field.transform() == Transform.VOID);
  }
}
