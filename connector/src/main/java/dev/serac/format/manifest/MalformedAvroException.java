package dev.serac.format.manifest;

/** Bytes that are not what they should be. The reader that knows the file's name reports it. */
final class MalformedAvroException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The reason is a clause about the file, such as "it ends inside a block". */
  MalformedAvroException(String reason) {
    super(reason);
  }

  MalformedAvroException(String reason, Throwable cause) {
    super(reason, cause);
  }
}
