package dev.serac.format.puffin;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.format.SizeLimit;
import org.jspecify.annotations.Nullable;

final class PuffinErrors {
  private PuffinErrors() {}

  static SeracException damaged(String path, String reason, @Nullable Throwable cause) {
    return new SeracException(
        ErrorCode.FILE_DAMAGED,
        "The Puffin file "
            + path
            + " is damaged: "
            + reason
            + ". Restore it from a backup, or roll the table back to a snapshot without it.",
        cause);
  }

  static SeracException tooLarge(String path, String what, SizeLimit limit) {
    return new SeracException(
        ErrorCode.LIMIT_EXCEEDED,
        "The Puffin file "
            + path
            + " has "
            + what
            + " past the limit of "
            + limit
            + ". It is probably damaged: restore it from a backup.");
  }

  static SeracException unknownCodec(String path, String codec) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "The Puffin file "
            + path
            + " is compressed with '"
            + codec
            + "', which the Puffin specification does not allow. Write it with lz4 or zstd.");
  }
}
