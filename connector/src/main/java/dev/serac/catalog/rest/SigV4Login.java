package dev.serac.catalog.rest;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.storage.s3.SigningCredentials;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/** Signs requests for AWS, on top of another login. */
final class SigV4Login implements Login {
  private final CatalogOptions options;
  private final Login inner;
  private final String region;
  private final String service;
  private final AwsCredentialsProvider credentials;

  SigV4Login(CatalogOptions options, Login inner) {
    this.options = options;
    this.inner = inner;
    region =
        options
            .text("rest.signing-region")
            .or(() -> options.text("client.region"))
            .or(() -> options.text("client.assume-role.region"))
            .or(() -> Optional.ofNullable(System.getenv("AWS_REGION")))
            .orElseThrow(
                () -> CatalogErrors.missingOption(options, "rest.signing-region", "us-east-1"));
    service = options.text("rest.signing-name").orElse("execute-api");
    credentials =
        options
            .text("rest.access-key-id")
            .<AwsCredentialsProvider>map(id -> StaticCredentialsProvider.create(keys(options, id)))
            .orElseGet(() -> SigningCredentials.of(options.catalogName(), options.asMap()));
  }

  @Override
  public Request apply(Request plain) {
    Request request = inner.apply(plain);
    SdkHttpRequest.Builder unsigned =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.fromValue(request.method()))
            .uri(request.uri());
    // The signature takes the place of the other login's header.
    request
        .headers()
        .forEach(
            (name, value) ->
                unsigned.putHeader(
                    name.equalsIgnoreCase("Authorization") ? "Original-Authorization" : name,
                    value));
    AwsCredentials identity = identity();
    SdkHttpRequest signed =
        AwsV4HttpSigner.create()
            .sign(
                signing ->
                    signing
                        .identity(identity)
                        .request(unsigned.build())
                        .payload(ContentStreamProvider.fromUtf8String(request.body()))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region))
            .request();
    Map<String, String> headers = new LinkedHashMap<>();
    signed.forEachHeader((name, values) -> headers.put(name, String.join(",", values)));
    // The JDK's client sets this one itself, and refuses it from others.
    headers.remove("Host");
    return new Request(request.method(), request.uri(), headers, request.body());
  }

  @Override
  public boolean renew() {
    return inner.renew();
  }

  private AwsCredentials identity() {
    try {
      return credentials.resolveCredentials();
    } catch (SdkException e) {
      throw RestErrors.noAwsKeys(options, e);
    }
  }

  private static AwsCredentials keys(CatalogOptions options, String id) {
    String secret =
        options
            .text("rest.secret-access-key")
            .orElseThrow(
                () ->
                    CatalogErrors.missingOption(
                        options, "rest.secret-access-key", "the key's secret"));
    return options
        .text("rest.session-token")
        .<AwsCredentials>map(token -> AwsSessionCredentials.create(id, secret, token))
        .orElseGet(() -> AwsBasicCredentials.create(id, secret));
  }
}
