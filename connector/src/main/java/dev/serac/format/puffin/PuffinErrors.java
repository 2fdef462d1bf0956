package dev.serac.format.puffin;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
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

  static SeracException tooLarge(String path, String what, int limitBytes) {
    return new SeracException(
        ErrorCode.LIMIT_EXCEEDED,
        "The Puffin file "
            + path
            + " has "
            + what
            + " of more than "
            + (limitBytes >> 20)
            + " MB, which is Serac's limit. It is probably damaged: restore it from a backup.");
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
