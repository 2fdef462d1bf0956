package dev.serac.storage.s3;

import dev.serac.format.properties.ValueType;
import dev.serac.storage.StoreSettings;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.Constants;
import org.apache.hadoop.fs.s3a.DefaultS3ClientFactory;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.Tag;
import software.amazon.awssdk.services.s3.model.Tagging;

/** Gives S3A's client the catalog's credentials, retries and tags. S3A makes it by name. */
final class S3ClientSetup extends DefaultS3ClientFactory {

  @Override
  public S3Client createS3Client(URI bucket, S3ClientCreationParameters parameters)
      throws IOException {
    StoreSettings settings = StoreSettings.attachedTo(getConf());
    parameters.withCredentialSet(S3Credentials.of(settings, parameters.getCredentialSet()));
    return super.createS3Client(bucket, parameters);
  }

  @Override
  protected ClientOverrideConfiguration.Builder createClientOverrideConfiguration(
      S3ClientCreationParameters parameters, Configuration configuration) throws IOException {
    StoreSettings settings = StoreSettings.attachedTo(configuration);
    ClientOverrideConfiguration.Builder client =
        super.createClientOverrideConfiguration(parameters, configuration)
            .retryStrategy(retries(settings, configuration));
    List<Tag> tags = tags(settings, "s3.write.tags.");
    if (!tags.isEmpty()) {
      client.addExecutionInterceptor(new Tagger(Tagging.builder().tagSet(tags).build()));
    }
    return client;
  }

  static List<Tag> tags(StoreSettings settings, String prefix) {
    return settings.optionsBelow(prefix).entrySet().stream()
        .map(tag -> Tag.builder().key(tag.getKey()).value(tag.getValue()).build())
        .toList();
  }

  static int retryCount(StoreSettings settings, Configuration configuration) {
    return settings
        .option("s3.retry.num-retries", ValueType.intBetween(0, 1000))
        .orElse(
            configuration.getInt(Constants.MAX_ERROR_RETRIES, Constants.DEFAULT_MAX_ERROR_RETRIES));
  }

  /** Waits that double, with jitter. */
  static BackoffStrategy backoff(StoreSettings settings, long defaultFirstMillis) {
    return BackoffStrategy.exponentialDelay(
        Duration.ofMillis(waitMillis(settings, "s3.retry.min-wait-ms").orElse(defaultFirstMillis)),
        Duration.ofMillis(waitMillis(settings, "s3.retry.max-wait-ms").orElse(20_000L)));
  }

  private static Optional<Long> waitMillis(StoreSettings settings, String option) {
    return settings.option(option, ValueType.longFrom(1));
  }

  private static RetryStrategy retries(StoreSettings settings, Configuration configuration) {
    return AwsRetryStrategy.standardRetryStrategy().toBuilder()
        .maxAttempts(1 + retryCount(settings, configuration))
        .backoffStrategy(backoff(settings, 100))
        .throttlingBackoffStrategy(backoff(settings, 500))
        // It would stop all retries of a large job just when S3 asks the job to slow down.
        .circuitBreakerEnabled(false)
        // S3 asks for a conditional write to be repeated when it meets another request.
        .retryOnException(
            failure ->
                failure instanceof S3Exception refusal
                    && refusal.statusCode() == HttpURLConnection.HTTP_CONFLICT)
        .build();
  }

  private record Tagger(Tagging tags) implements ExecutionInterceptor {
    @Override
    public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
      if (context.request() instanceof PutObjectRequest put) {
        return put.toBuilder().tagging(tags).build();
      }
      if (context.request() instanceof CreateMultipartUploadRequest upload) {
        return upload.toBuilder().tagging(tags).build();
      }
      return context.request();
    }
  }
}
