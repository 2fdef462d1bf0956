package dev.serac.error;

import org.jspecify.annotations.Nullable;

/** A failure that is meant for the user: its message gives the cause and the remedy. */
public class SeracException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;

  public SeracException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public SeracException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  public ErrorCode code() {
    return code;
  }
}
