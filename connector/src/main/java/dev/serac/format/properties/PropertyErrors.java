package dev.serac.format.properties;

import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.error.Spelling;
import java.util.List;

final class PropertyErrors {
  private PropertyErrors() {}

  static SeracException badValue(String key, String text, String remedy) {
    return new SeracException(
        ErrorCode.INVALID_SETTING, "Invalid value '" + text + "' for " + key + ". " + remedy);
  }

  static SeracException unknownKey(String key, List<String> known) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Unknown property '"
            + key
            + "': keys that start with 'serac.' are reserved."
            + Spelling.didYouMean(key, known));
  }

  static SeracException encryption(String key) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Cannot set " + key + ": table encryption is not supported. Encrypt the store instead.");
  }
}
