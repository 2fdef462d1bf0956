package dev.serac.catalog.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.serac.catalog.CatalogOptions;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A URI taken apart, since the driver logs one that it cannot parse, with the password in it. */
record PostgresUri(String address, Map<String, String> parameters) {
  private static final Pattern LOGIN_BEFORE_HOST = Pattern.compile("//[^/?]*@");

  static PostgresUri parse(String uri, CatalogOptions options) {
    String address = StringUtils.substringBefore(uri, "?");
    if (LOGIN_BEFORE_HOST.matcher(address).find()) {
      throw JdbcErrors.loginInUri(options, "has a login before the host");
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    List<String> pairs =
        Splitter.on('&').omitEmptyStrings().splitToList(StringUtils.substringAfter(uri, "?"));
    for (String pair : pairs) {
      try {
        parameters.put(
            StringUtils.substringBefore(pair, "="),
            URLDecoder.decode(StringUtils.substringAfter(pair, "="), UTF_8));
      } catch (IllegalArgumentException quotesTheValue) {
        throw JdbcErrors.loginInUri(options, "has a % that is not written as %25");
      }
    }
    return new PostgresUri(address, parameters);
  }

  @Override
  public String toString() {
    return address;
  }
}
