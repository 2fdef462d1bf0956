package dev.serac.storage.s3;

import com.google.common.base.Throwables;
import dev.serac.error.ErrorCode;
import dev.serac.error.SeracException;
import dev.serac.storage.Locations;
import dev.serac.storage.StorageErrors;
import dev.serac.storage.StoreSettings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.s3a.AWSBadRequestException;
import org.apache.hadoop.fs.s3a.AWSRedirectException;
import org.apache.hadoop.fs.s3a.AWSUnsupportedFeatureException;
import org.apache.hadoop.fs.s3a.S3AUtils;
import org.apache.hadoop.fs.s3a.UnknownStoreException;
import org.apache.hadoop.fs.s3a.impl.InstantiationIOException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** The messages about S3. None of them quotes a value that could be a secret. */
final class S3Errors {
  private S3Errors() {}

  static SeracException failed(
      StoreSettings settings, String action, String location, Exception cause) {
    IOException failure =
        cause instanceof SdkException sdk
            ? S3AUtils.translateException(action, location, sdk)
            : (IOException) cause;
    if (failure instanceof FileNotFoundException || failure instanceof FileAlreadyExistsException) {
      return StorageErrors.failed(action, location, failure);
    }
    String cannot = "Cannot " + action + " " + location + ": ";
    String endpoint = settings.sparkKey("s3.endpoint");
    String reason = StorageErrors.reason(failure);
    if (failure instanceof UnknownStoreException) {
      return new SeracException(
          ErrorCode.INVALID_SETTING,
          cannot
              + "the bucket '"
              + Locations.parse(location).authority()
              + "' does not exist. Create it, or correct "
              + settings.sparkKey("warehouse")
              + " and "
              + endpoint
              + ".",
          failure);
    }
    if (failure instanceof AccessDeniedException) {
      return new SeracException(
          ErrorCode.ACCESS_DENIED,
          cannot
              + "access denied ("
              + reason
              + "). Check the credentials in "
              + settings.sparkKey("s3.access-key-id")
              + " and s3.secret-access-key, and that they are allowed to use this bucket.",
          failure);
    }
    if (failure instanceof InstantiationIOException) {
      return new SeracException(
          ErrorCode.INVALID_SETTING,
          cannot
              + failure.getMessage()
              + ". Name a provider class of your own in "
              + settings.sparkKey("client.credentials-provider")
              + ".",
          failure);
    }
    if (failure instanceof AWSUnsupportedFeatureException) {
      return new SeracException(
          ErrorCode.UNSUPPORTED,
          cannot
              + reason
              + ". If the store has no conditional writes, set "
              + settings.sparkKey("hadoop.fs.s3a.create.conditional.enabled")
              + " to false.",
          failure);
    }
    if (failure instanceof AWSBadRequestException || failure instanceof AWSRedirectException) {
      return new SeracException(
          ErrorCode.INVALID_SETTING,
          cannot
              + reason
              + ". Check "
              + settings.sparkKey("client.region")
              + " and the catalog's s3.* options.",
          failure);
    }
    boolean answered =
        Throwables.getCausalChain(failure).stream().anyMatch(AwsServiceException.class::isInstance);
    return new SeracException(
        ErrorCode.STORE_UNAVAILABLE,
        answered
            ? cannot
                + "S3 kept failing ("
                + reason
                + "). Try again, or raise "
                + settings.sparkKey("s3.retry.num-retries")
                + "."
            : cannot
                + "cannot reach S3"
                + address(settings)
                + " ("
                + reason
                + "). Check that the store is running, and "
                + endpoint
                + ". A store without a DNS name for each bucket needs s3.path-style-access=true.",
        failure);
  }

  static SeracException loadedTwice() {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Serac's jar is loaded twice in this JVM, and only one copy can reach S3. Add it once,"
            + " with --jars or --packages when Spark or its Connect server starts, and not in each"
            + " session.");
  }

  static SeracException badBucket(String name) {
    String shown = name.substring(name.lastIndexOf('@') + 1);
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "The S3 location does not start with a valid bucket name (at '"
            + shown
            + "'). Write s3://bucket/folder, with only letters, digits, dots and hyphens in the"
            + " name; a host goes in s3.endpoint, and keys in s3.access-key-id and"
            + " s3.secret-access-key.");
  }

  static SeracException oddKey(String location) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot use "
            + location
            + ": its path has an empty, '.' or '..' part, which engines read in different"
            + " ways. Choose a location without one.");
  }

  static SeracException badUrl(StoreSettings settings, String option) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        settings.sparkKey(option)
            + " is not a URL. Write it with http:// or https://, such as http://minio:9000.");
  }

  static SeracException needs(StoreSettings settings, String by, String option) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        settings.sparkKey(by)
            + " is set, but "
            + option
            + ", which it needs, is not. Set both or neither.");
  }

  static SeracException unsupported(StoreSettings settings, String option) {
    return new SeracException(
        ErrorCode.UNSUPPORTED,
        "Serac does not support "
            + settings.sparkKey(option)
            + ". Remove it, and give credentials through"
            + " s3.access-key-id, client.credentials-provider or an assumed role.");
  }

  static SeracException badProvider(
      StoreSettings settings,
      String option,
      String className,
      ReflectiveOperationException failure) {
    return new SeracException(
        ErrorCode.INVALID_SETTING,
        "Cannot get credentials from "
            + className
            + ", which "
            + settings.sparkKey(option)
            + " names: "
            + Throwables.getRootCause(failure)
            + ". The class must be on Spark's class path, and have a static"
            + " create() or create(Map) that returns an AwsCredentialsProvider.",
        failure);
  }

  /** Without a user and password, should the URL have them. */
  private static String address(StoreSettings settings) {
    return settings
        .option("s3.endpoint")
        .map(url -> " at " + url.replaceFirst("//.*@", "//"))
        .orElse("");
  }
}
