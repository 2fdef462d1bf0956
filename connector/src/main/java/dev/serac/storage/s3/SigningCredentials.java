package dev.serac.storage.s3;

import dev.serac.storage.StoreSettings;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;

/** The AWS identity that a catalog's {@code client.*} options give, for services other than S3. */
public final class SigningCredentials {
  private SigningCredentials() {}

  /** The catalog's provider, else its role, else the SDK's default chain. */
  public static AwsCredentialsProvider of(String catalogName, Map<String, String> options) {
    return S3Credentials.forSigning(
        StoreSettings.of(catalogName, options, new Configuration(false)),
        DefaultCredentialsProvider.builder().build());
  }
}
