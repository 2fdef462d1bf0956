package dev.serac.storage.s3;

import dev.serac.format.properties.ValueType;
import dev.serac.storage.StoreSettings;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;
import software.amazon.awssdk.services.sts.model.Tag;

/** Whose credentials a catalog's requests carry. */
final class S3Credentials {
  private static final String ACCESS_KEY = "s3.access-key-id";
  private static final String SECRET_KEY = "s3.secret-access-key";
  private static final String PROVIDER = "client.credentials-provider";
  private static final String ROLE = "client.assume-role.";
  private static final String FACTORY = "client.factory";
  private static final String ROLE_FACTORY = "org.apache.iceberg.aws.AssumeRoleAwsClientFactory";
  private static final List<String> KNOWN_FACTORIES =
      List.of(ROLE_FACTORY, "org.apache.iceberg.aws.AwsClientFactories$DefaultAwsClientFactory");

  private S3Credentials() {}

  /** The catalog's keys, else its provider, else S3A's; and with those, its role if it has one. */
  static AwsCredentialsProvider of(StoreSettings settings, AwsCredentialsProvider ofS3a) {
    Optional<String> factory = settings.option(FACTORY);
    if (factory.isPresent() && !KNOWN_FACTORIES.contains(factory.get())) {
      throw S3Errors.unsupported(settings, FACTORY);
    }
    AwsCredentialsProvider own =
        keys(settings)
            .or(() -> settings.option(PROVIDER).map(name -> provider(settings, name)))
            .orElse(ofS3a);
    // Without the factory, the role's keys are for signing a REST catalog's requests only.
    return factory.equals(Optional.of(ROLE_FACTORY)) ? role(settings, FACTORY, own) : own;
  }

  static AwsCredentialsProvider forSigning(StoreSettings settings, AwsCredentialsProvider chain) {
    return settings
        .option(PROVIDER)
        .map(name -> provider(settings, name))
        .or(() -> settings.option(ROLE + "arn").map(arn -> role(settings, ROLE + "arn", chain)))
        .orElse(chain);
  }

  private static Optional<AwsCredentialsProvider> keys(StoreSettings settings) {
    if (settings.option(ACCESS_KEY).isEmpty() && settings.option(SECRET_KEY).isEmpty()) {
      return Optional.empty();
    }
    AwsCredentials keys =
        credentials(
            required(settings, SECRET_KEY, ACCESS_KEY),
            required(settings, ACCESS_KEY, SECRET_KEY),
            settings.option("s3.session-token").orElse(null));
    return Optional.of(StaticCredentialsProvider.create(keys));
  }

  /** The user's class implements the interface of the cluster's SDK, which is not our copy. */
  private static AwsCredentialsProvider provider(StoreSettings settings, String className) {
    try {
      Class<?> type = S3Options.loadClass(className);
      Method withOptions = MethodUtils.getAccessibleMethod(type, "create", Map.class);
      Object provider =
          withOptions == null
              ? type.getMethod("create").invoke(null)
              : withOptions.invoke(null, settings.optionsBelow(PROVIDER + "."));
      return () -> resolve(settings, provider);
    } catch (ReflectiveOperationException failure) {
      throw S3Errors.badProvider(settings, PROVIDER, className, failure);
    }
  }

  private static AwsCredentials resolve(StoreSettings settings, Object provider) {
    try {
      Object resolved = MethodUtils.invokeMethod(provider, "resolveCredentials");
      Method token = MethodUtils.getAccessibleMethod(resolved.getClass(), "sessionToken");
      return credentials(
          (String) MethodUtils.invokeMethod(resolved, "accessKeyId"),
          (String) MethodUtils.invokeMethod(resolved, "secretAccessKey"),
          token == null ? null : (String) token.invoke(resolved));
    } catch (ReflectiveOperationException failure) {
      throw S3Errors.badProvider(settings, PROVIDER, provider.getClass().getName(), failure);
    }
  }

  private static AwsCredentialsProvider role(
      StoreSettings settings, String askedBy, AwsCredentialsProvider own) {
    AssumeRoleRequest.Builder role =
        AssumeRoleRequest.builder()
            .roleArn(required(settings, askedBy, ROLE + "arn"))
            .roleSessionName(
                settings.option(ROLE + "session-name").orElse("serac-" + UUID.randomUUID()))
            .durationSeconds(
                settings.option(ROLE + "timeout-sec", ValueType.intFrom(900)).orElse(3600));
    settings.option(ROLE + "external-id").ifPresent(role::externalId);
    List<Tag> tags =
        settings.optionsBelow(ROLE + "tags.").entrySet().stream()
            .map(tag -> Tag.builder().key(tag.getKey()).value(tag.getValue()).build())
            .toList();
    if (!tags.isEmpty()) {
      role.tags(tags);
    }
    Region region = Region.of(required(settings, askedBy, ROLE + "region"));
    return StsAssumeRoleCredentialsProvider.builder()
        .stsClient(StsClient.builder().credentialsProvider(own).region(region).build())
        .refreshRequest(role.build())
        .build();
  }

  private static AwsCredentials credentials(String key, String secret, @Nullable String token) {
    return token == null
        ? AwsBasicCredentials.create(key, secret)
        : AwsSessionCredentials.create(key, secret, token);
  }

  private static String required(StoreSettings settings, String by, String option) {
    return settings.option(option).orElseThrow(() -> S3Errors.needs(settings, by, option));
  }
}
