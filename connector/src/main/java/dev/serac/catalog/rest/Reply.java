package dev.serac.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.serac.format.json.Json;
import java.util.Optional;

/** What the server answered. */
record Reply(int status, String body, Optional<String> retryAfter) {
  boolean isSuccess() {
    return status / 100 == 2;
  }

  /** Empty if the body is not JSON, as with a gateway's error page. */
  JsonNode json() {
    try {
      return Json.parse(body);
    } catch (IllegalArgumentException notJson) {
      return Json.object();
    }
  }

  /** The name of the server's exception, such as {@code NoSuchTableException}. */
  String errorType() {
    return json().at("/error/type").asText();
  }

  @Override
  public String toString() {
    JsonNode json = json();
    // The second form is OAuth's.
    String message = json.at("/error/message").asText(json.path("error").asText());
    return "HTTP " + status + (message.isEmpty() ? "" : ", " + message);
  }
}
