package dev.serac.error;

/** What went wrong, for code that must react to a failure without reading its message. */
public enum ErrorCode {
  /** A catalog key, table property, option or session setting has a value that cannot be used. */
  INVALID_SETTING,
  /** A statement or a procedure call asks for something that makes no sense for this table. */
  INVALID_ARGUMENT,
  /** A row does not fit the table, such as a null in a required column. */
  INVALID_DATA,
  /** A change to a schema, partition spec or sort order could lose or misread data. */
  INVALID_CHANGE,
  /** The table or the statement uses a feature that Serac does not have. */
  UNSUPPORTED,
  /** Input is past one of the documented limits. */
  LIMIT_EXCEEDED,
  /** The statement was stopped because it could destroy data. */
  UNSAFE,

  NAMESPACE_NOT_FOUND,
  NAMESPACE_ALREADY_EXISTS,
  NAMESPACE_NOT_EMPTY,
  TABLE_NOT_FOUND,
  TABLE_ALREADY_EXISTS,
  VIEW_NOT_FOUND,
  VIEW_ALREADY_EXISTS,
  COLUMN_NOT_FOUND,
  SNAPSHOT_NOT_FOUND,
  REF_NOT_FOUND,
  REF_ALREADY_EXISTS,

  CATALOG_UNAVAILABLE,
  STORE_UNAVAILABLE,
  ACCESS_DENIED,
  FILE_NOT_FOUND,
  FILE_ALREADY_EXISTS,
  /** A file is cut short or does not hold what the table says it holds. */
  FILE_DAMAGED,

  /** The catalog refused a commit because the table had moved on. It may be rebased and retried. */
  COMMIT_REJECTED,
  /** Another commit changed what the statement read or wrote. Nothing was committed. */
  COMMIT_CONFLICT,
  /** Nobody knows whether the commit landed, so nothing that it wrote may be deleted. */
  COMMIT_OUTCOME_UNKNOWN
}
