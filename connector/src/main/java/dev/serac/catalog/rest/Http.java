package dev.serac.catalog.rest;

import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.CatalogOptions;
import dev.serac.format.properties.ValueType;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;

/** Sends requests, again where that is safe. */
final class Http {
  private static final int TOO_MANY_REQUESTS = 429;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
  private static final HttpClient CLIENT =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(20))
          .build();

  private final CatalogOptions options;
  private final Duration timeout;
  private final int maxRetries;

  Http(CatalogOptions options) {
    this.options = options;
    timeout =
        Duration.ofMillis(
            options.value("rest.client.socket-timeout-ms", ValueType.longFrom(1)).orElse(120_000L));
    maxRetries = options.value("rest.client.max-retries", ValueType.intFrom(0)).orElse(5);
  }

  /** For a request that changes nothing, and so is repeated after a failure of any kind. */
  Reply ask(Supplier<Request> request) {
    for (int retries = 0; ; retries++) {
      Request next = request.get();
      Optional<String> retryAfter = Optional.empty();
      try {
        Reply reply = exchange(next);
        if (retries >= maxRetries
            || (reply.status() < 502 && reply.status() != TOO_MANY_REQUESTS)) {
          return reply;
        }
        retryAfter = reply.retryAfter();
      } catch (IOException e) {
        if (retries >= maxRetries || neverSent(e)) {
          throw RestErrors.unreachable(options, next, e);
        }
      }
      pause(retries, retryAfter);
    }
  }

  /** For a change to {@code subject}. It is repeated only when the server has turned it away. */
  Reply tell(Object subject, Supplier<Request> request) {
    for (int retries = 0; ; retries++) {
      Request next = request.get();
      Reply reply;
      try {
        reply = exchange(next);
      } catch (IOException e) {
        throw neverSent(e)
            ? RestErrors.unreachable(options, next, e)
            : CatalogErrors.outcomeUnknown(subject, e.toString(), e);
      }
      if (reply.status() >= 500 || reply.status() == 408) {
        // The caller's next step is to ask what became of it, and that must wait too.
        if (reply.retryAfter().isPresent()) {
          pause(retries, reply.retryAfter());
        }
        throw CatalogErrors.outcomeUnknown(subject, reply.toString(), null);
      }
      if (reply.status() != TOO_MANY_REQUESTS || retries >= maxRetries) {
        return reply;
      }
      pause(retries, reply.retryAfter());
    }
  }

  private Reply exchange(Request request) throws IOException {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(request.uri())
            .method(request.method(), HttpRequest.BodyPublishers.ofString(request.body()));
    request.headers().forEach((name, value) -> addHeader(builder, name, value));
    // A request's own time-out would end with the reply's headers, and let its body hang.
    Future<HttpResponse<String>> pending =
        CLIENT.sendAsync(builder.build(), HttpResponse.BodyHandlers.ofString());
    try {
      HttpResponse<String> response = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      return new Reply(
          response.statusCode(), response.body(), response.headers().firstValue("Retry-After"));
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } catch (TimeoutException e) {
      throw new HttpTimeoutException("no reply within " + timeout.toMillis() + " ms");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Interrupted", e);
    } finally {
      pending.cancel(true);
    }
  }

  private void addHeader(HttpRequest.Builder builder, String name, String value) {
    try {
      builder.setHeader(name, value.strip());
    } catch (IllegalArgumentException quotesTheSecret) {
      throw RestErrors.badHeader(options, name);
    }
  }

  private static boolean neverSent(IOException failure) {
    return failure instanceof ConnectException
        || failure instanceof HttpConnectTimeoutException
        || failure instanceof SSLHandshakeException;
  }

  private static void pause(int retries, Optional<String> retryAfter) {
    long backoffMillis = FIRST_PAUSE.toMillis() << Math.min(retries, 10);
    Duration pause =
        retryAfter
            .flatMap(Http::delay)
            .orElse(
                Duration.ofMillis(
                    ThreadLocalRandom.current().nextLong(backoffMillis / 2, backoffMillis)));
    Uninterruptibles.sleepUninterruptibly(
        pause.compareTo(LONGEST_PAUSE) < 0 ? pause : LONGEST_PAUSE);
  }

  /** Retry-After holds seconds or a date. */
  private static Optional<Duration> delay(String header) {
    Long seconds = Longs.tryParse(header);
    try {
      return Optional.of(
          seconds != null
              ? Duration.ofSeconds(seconds)
              : Duration.between(
                  Instant.now(),
                  ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME)));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
