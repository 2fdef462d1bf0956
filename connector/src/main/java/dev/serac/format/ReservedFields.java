package dev.serac.format;

/** Fields whose ids the specification reserves: metadata columns and those of delete files. */
public final class ReservedFields {
  public static final Field FILE = Field.required(2147483646, "_file", Type.STRING);
  public static final Field POSITION = Field.required(2147483645, "_pos", Type.LONG);
  public static final Field DELETED = Field.required(2147483644, "_deleted", Type.BOOLEAN);
  public static final Field SPEC_ID = Field.optional(2147483643, "_spec_id", Type.INT);
  public static final int PARTITION_ID = 2147483642;
  public static final String PARTITION_NAME = "_partition";

  public static final Field DELETE_FILE_PATH = Field.required(2147483546, "file_path", Type.STRING);
  public static final Field DELETE_POSITION = Field.required(2147483545, "pos", Type.LONG);
  public static final int DELETE_ROW_ID = 2147483544;

  public static final Field CHANGE_TYPE = Field.required(2147483543, "_change_type", Type.STRING);
  public static final Field CHANGE_ORDINAL =
      Field.required(2147483542, "_change_ordinal", Type.INT);
  public static final Field COMMIT_SNAPSHOT_ID =
      Field.required(2147483541, "_commit_snapshot_id", Type.LONG);

  public static final Field ROW_ID = Field.optional(2147483540, "_row_id", Type.LONG);
  public static final Field LAST_UPDATED_SEQUENCE_NUMBER =
      Field.optional(2147483539, "_last_updated_sequence_number", Type.LONG);

  private ReservedFields() {}

  public static Field partition(Type.Struct unifiedPartitionType) {
    return Field.optional(PARTITION_ID, PARTITION_NAME, unifiedPartitionType);
  }

  public static boolean isReserved(int fieldId) {
    return fieldId > Integer.MAX_VALUE - 200;
  }
}
