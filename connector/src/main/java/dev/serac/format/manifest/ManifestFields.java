package dev.serac.format.manifest;

/** The field ids that the specification gives to the records of manifests and manifest lists. */
final class ManifestFields {
  static final int STATUS = 0;
  static final int SNAPSHOT_ID = 1;
  static final int DATA_FILE = 2;
  static final int SEQUENCE_NUMBER = 3;
  static final int FILE_SEQUENCE_NUMBER = 4;

  static final int FILE_PATH = 100;
  static final int FILE_FORMAT = 101;
  static final int PARTITION = 102;
  static final int RECORD_COUNT = 103;
  static final int FILE_SIZE = 104;
  static final int BLOCK_SIZE = 105;
  static final int KEY_METADATA = 131;
  static final int SPLIT_OFFSETS = 132;
  static final int CONTENT = 134;
  static final int EQUALITY_IDS = 135;
  static final int SORT_ORDER_ID = 140;
  static final int FIRST_ROW_ID = 142;
  static final int REFERENCED_DATA_FILE = 143;
  static final int CONTENT_OFFSET = 144;
  static final int CONTENT_SIZE = 145;

  static final int MANIFEST_PATH = 500;
  static final int MANIFEST_LENGTH = 501;
  static final int SPEC_ID = 502;
  static final int ADDED_SNAPSHOT_ID = 503;
  static final int ADDED_FILES = 504;
  static final int EXISTING_FILES = 505;
  static final int DELETED_FILES = 506;
  static final int PARTITIONS = 507;
  static final int CONTAINS_NULL = 509;
  static final int LOWER_BOUND = 510;
  static final int UPPER_BOUND = 511;
  static final int ADDED_ROWS = 512;
  static final int EXISTING_ROWS = 513;
  static final int DELETED_ROWS = 514;
  static final int MANIFEST_SEQUENCE_NUMBER = 515;
  static final int MIN_SEQUENCE_NUMBER = 516;
  static final int MANIFEST_CONTENT = 517;
  static final int CONTAINS_NAN = 518;
  static final int MANIFEST_KEY_METADATA = 519;
  static final int MANIFEST_FIRST_ROW_ID = 520;

  private ManifestFields() {}
}
