package dev.serac.storage.s3;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CaseFormat;
import dev.serac.format.properties.ValueType;
import dev.serac.storage.Locations;
import dev.serac.storage.StoreSettings;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.Constants;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.S3AUtils;
import org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider;
import org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider;
import org.apache.hadoop.fs.s3a.impl.AWSClientConfig;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;

/**
 * Turns the catalog options of Apache Iceberg's S3FileIO into the keys of S3A. An option beats the
 * user's {@code fs.s3a.*} key, which beats our default. {@link S3ClientSetup} applies the options
 * for which S3A has no key.
 */
final class S3Options {
  /** What the runtime jar puts before the names of hadoop-aws and the SDK; empty before shading. */
  private static final String SHADE =
      S3AFileSystem.class.getName().substring(0, S3AFileSystem.class.getName().indexOf("org."));

  private static final Map<String, String> DEFAULTS =
      Map.of(
          // One layer of retries, the SDK's: two would multiply the wait for a store that is down.
          Constants.RETRY_LIMIT,
          "0",
          Constants.RETRY_THROTTLE_LIMIT,
          "0",
          Constants.ESTABLISH_TIMEOUT,
          "5s",
          // It would cover all retries and the body. The socket's time-out ends a stalled request.
          Constants.REQUEST_TIMEOUT,
          "15m",
          Constants.MULTIPART_SIZE,
          "32M",
          Constants.CONNECTION_EXPECT_CONTINUE,
          "false",
          "fs.s3a.audit.enabled",
          "false",
          // S3A's keys, and then the SDK's whole chain, as S3FileIO has it.
          Constants.AWS_CREDENTIALS_PROVIDER,
          String.join(
              ",",
              TemporaryAWSCredentialsProvider.class.getName(),
              SimpleAWSCredentialsProvider.class.getName(),
              DefaultCredentialsProvider.class.getName()));

  private static final Map<String, String> TIME_OUTS =
      Map.of(
          "http-client.apache.socket-timeout-ms", Constants.SOCKET_TIMEOUT,
          "http-client.apache.connection-timeout-ms", Constants.ESTABLISH_TIMEOUT,
          "http-client.apache.connection-acquisition-timeout-ms",
              Constants.CONNECTION_ACQUISITION_TIMEOUT,
          "http-client.apache.connection-max-idle-time-ms", Constants.CONNECTION_IDLE_TIME,
          "http-client.apache.connection-time-to-live-ms", Constants.CONNECTION_TTL,
          "http-client.urlconnection.socket-timeout-ms", Constants.SOCKET_TIMEOUT,
          "http-client.urlconnection.connection-timeout-ms", Constants.ESTABLISH_TIMEOUT);

  private static final Map<String, String> SWITCHES =
      Map.of(
          "s3.path-style-access", Constants.PATH_STYLE_ACCESS,
          "s3.cross-region-access-enabled", Constants.AWS_S3_CROSS_REGION_ACCESS_ENABLED,
          "http-client.apache.expect-continue-enabled", Constants.CONNECTION_EXPECT_CONTINUE,
          "http-client.apache.tcp-keep-alive-enabled", Constants.CONNECTION_KEEPALIVE);

  private static final Map<String, String> ENCRYPTIONS =
      Map.of(
          "none", "", "s3", "AES256", "kms", "SSE-KMS", "dsse-kms", "DSSE-KMS", "custom", "SSE-C");

  /** Going on without these would use other permissions than the user meant. */
  private static final List<String> UNSUPPORTED =
      List.of("s3.access-grants.enabled", "s3.remote-signing-enabled");

  private static final ValueType<String> ACLS =
      ValueType.oneOf(
          "private",
          "public-read",
          "public-read-write",
          "authenticated-read",
          "aws-exec-read",
          "bucket-owner-read",
          "bucket-owner-full-control");

  private static final int MIN_PART_BYTES = 5 << 20;

  private final StoreSettings settings;
  private final String bucket;
  private final Configuration s3a;

  private S3Options(StoreSettings settings, String bucket) {
    this.settings = settings;
    this.bucket = bucket;
    Configuration base = settings.newConfiguration();
    DEFAULTS.forEach(
        (key, value) -> {
          if (!settings.overrides(key)) {
            base.set(key, value);
          }
        });
    this.s3a = S3AUtils.propagateBucketOptions(base, bucket);
  }

  static Configuration translate(StoreSettings settings, String bucket) {
    for (String option : UNSUPPORTED) {
      if (settings.isOn(option)) {
        throw S3Errors.unsupported(settings, option);
      }
    }
    S3Options options = new S3Options(settings, bucket);
    options.address();
    options.connections();
    options.uploads();
    options.ownClasses();
    settings.attachOptions(options.s3a);
    return options.s3a;
  }

  private void address() {
    set(
        Constants.AWS_REGION,
        settings
            .option("client.assume-role.region")
            .or(() -> settings.option("client.region"))
            .map(Ascii::toLowerCase));
    if (s3a.get(Constants.AWS_REGION) == null) {
      set(Constants.AWS_REGION, SdkSystemSetting.AWS_REGION.getStringValue());
    }
    set(Constants.ENDPOINT, url("s3.endpoint").map(URI::toString).or(this::specialEndpoint));
    settings
        .option("s3.access-points." + bucket)
        .ifPresent(
            arn -> s3a.set(Constants.FS_S3A_BUCKET_PREFIX + bucket + ".accesspoint.arn", arn));
  }

  private Optional<String> specialEndpoint() {
    boolean dualStack = settings.isOn("s3.dualstack-enabled");
    if (settings.isOn("s3.acceleration-enabled")) {
      return Optional.of("s3-accelerate" + (dualStack ? ".dualstack" : "") + ".amazonaws.com");
    }
    if (!dualStack) {
      return Optional.empty();
    }
    String region = s3a.getTrimmed(Constants.AWS_REGION, "");
    if (region.isEmpty()) {
      throw S3Errors.needs(settings, "s3.dualstack-enabled", "client.region");
    }
    return Optional.of("s3.dualstack." + region + ".amazonaws.com");
  }

  private void connections() {
    // S3A would raise every time-out to 15 s, and warn.
    AWSClientConfig.setMinimumOperationDuration(Duration.ZERO);
    TIME_OUTS.forEach((option, key) -> set(key, settings.option(option, ValueType.longFrom(0))));
    SWITCHES.forEach((option, key) -> set(key, settings.option(option, ValueType.BOOLEAN)));
    set(
        Constants.MAXIMUM_CONNECTIONS,
        settings.option("http-client.apache.max-connections", ValueType.intFrom(1)));
    url("http-client.proxy-endpoint")
        .ifPresent(
            proxy -> {
              set(Constants.PROXY_HOST, proxy.getHost());
              set(Constants.PROXY_PORT, proxy.getPort());
              set(Constants.PROXY_SECURED, proxy.getScheme().equals("https"));
            });
  }

  private void uploads() {
    set(
        Constants.MULTIPART_SIZE,
        settings.option("s3.multipart.part-size-bytes", ValueType.intFrom(MIN_PART_BYTES)));
    set(
        Constants.MAX_THREADS,
        settings.option("s3.multipart.num-threads", ValueType.intFrom(1)).map(n -> Math.max(n, 2)));
    set(Constants.BUFFER_DIR, settings.option("s3.staging-dir"));
    set(Constants.STORAGE_CLASS, settings.option("s3.write.storage-class"));
    set(
        Constants.CANNED_ACL,
        settings
            .option("s3.acl", ACLS)
            .map(CaseFormat.LOWER_HYPHEN.converterTo(CaseFormat.UPPER_CAMEL)));
    if (settings.isOn("s3.checksum-enabled")) {
      set(Constants.CHECKSUM_ALGORITHM, "CRC32");
    }
    Optional<String> encryption =
        settings.option("s3.sse.type", ValueType.oneOf("none", "s3", "kms", "dsse-kms", "custom"));
    if (encryption.equals(Optional.of("custom")) && settings.option("s3.sse.key").isEmpty()) {
      throw S3Errors.needs(settings, "s3.sse.type", "s3.sse.key");
    }
    set(Constants.S3_ENCRYPTION_ALGORITHM, encryption.map(ENCRYPTIONS::get));
    set(Constants.S3_ENCRYPTION_KEY, settings.option("s3.sse.key"));

    // With the first, a create overwrites in silence; with the second, files below __magic vanish.
    set(Constants.FS_S3A_CREATE_PERFORMANCE, false);
    set("fs.s3a.committer.magic.enabled", false);
    // The other kinds of stream need libraries that we do not ship, and we open none.
    set(Constants.INPUT_STREAM_TYPE, Constants.INPUT_STREAM_TYPE_CLASSIC);
  }

  /** Class names in the user's keys and in Hadoop's defaults mean our copy of those classes. */
  private void ownClasses() {
    set(Constants.S3_CLIENT_FACTORY_IMPL, S3ClientSetup.class.getName());
    set(Constants.AWS_S3_CLASSLOADER_ISOLATION, false);
    s3a.setClassLoader(S3Options.class.getClassLoader());
    for (String key :
        s3a.getValByRegex("^fs\\.s3a\\.(?!bucket\\.).*(provider|classname|binding)$").keySet()) {
      set(
          key,
          s3a.getTrimmedStringCollection(key).stream()
              .map(S3Options::shaded)
              .collect(joining(",")));
    }
  }

  /** One of the SDK's classes, in our copy, or a class of the user's. */
  static Class<?> loadClass(String className) throws ClassNotFoundException {
    return ClassUtils.getClass(shaded(className));
  }

  private static String shaded(String className) {
    String file = "/" + (SHADE + className).replace('.', '/') + ".class";
    return S3Options.class.getResource(file) == null ? className : SHADE + className;
  }

  private Optional<URI> url(String option) {
    return settings.option(option).map(text -> parseUrl(option, text));
  }

  private URI parseUrl(String option, String text) {
    try {
      URI url = new URI(Locations.trim(text));
      String scheme = Ascii.toLowerCase(String.valueOf(url.getScheme()));
      if (url.getHost() == null || !List.of("http", "https").contains(scheme)) {
        throw S3Errors.badUrl(settings, option);
      }
      return new URI(scheme, null, url.getHost(), url.getPort(), url.getPath(), null, null);
    } catch (URISyntaxException malformed) {
      throw S3Errors.badUrl(settings, option);
    }
  }

  private void set(String key, Optional<?> value) {
    value.ifPresent(present -> set(key, present));
  }

  private void set(String key, Object value) {
    s3a.set(key, value.toString());
    S3AUtils.clearBucketOption(s3a, bucket, key);
  }
}
