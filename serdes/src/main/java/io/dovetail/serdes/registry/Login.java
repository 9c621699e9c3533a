package io.dovetail.serdes.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The headers that say who is asking the registry: basic, a static token, or OAuth. */
final class Login {
  private static final String BASIC_SOURCE = "basic.auth.credentials.source";
  private static final String USER_INFO = "basic.auth.user.info";
  private static final String OLD_USER_INFO = "schema.registry.basic.auth.user.info";
  private static final String BEARER_SOURCE = "bearer.auth.credentials.source";
  private static final String TOKEN = "bearer.auth.token";
  private static final String CLUSTER = "bearer.auth.logical.cluster";
  private static final String POOL = "bearer.auth.identity.pool.id";

  static final List<String> PROPERTIES =
      Stream.concat(
              Stream.of(
                  BASIC_SOURCE, USER_INFO, OLD_USER_INFO, BEARER_SOURCE, TOKEN, CLUSTER, POOL),
              OAuthTokens.PROPERTIES.stream())
          .toList();

  private final Map<String, String> headers = new HashMap<>();
  private final @Nullable OAuthTokens tokens;

  Login(RegistrySettings settings, HttpClient http) {
    Optional<String> userInfo = userInfo(settings);
    Optional<String> bearer =
        settings
            .choice(BEARER_SOURCE, "STATIC_TOKEN", "OAUTHBEARER")
            .or(() -> settings.get(TOKEN).map(token -> "STATIC_TOKEN"))
            .or(() -> settings.get(OAuthTokens.ISSUER).map(issuer -> "OAUTHBEARER"));
    if (userInfo.isPresent() && bearer.isPresent()) {
      throw settings.wrong(
          BEARER_SOURCE, "cannot be used with a basic login.", "Keep one of the two logins.");
    }
    userInfo.ifPresent(info -> headers.put("Authorization", basic(info)));
    if (bearer.equals(Optional.of("STATIC_TOKEN"))) {
      headers.put("Authorization", "Bearer " + headerValue(settings, TOKEN));
    }
    tokens = bearer.equals(Optional.of("OAUTHBEARER")) ? new OAuthTokens(settings, http) : null;
    addIfGiven("target-sr-cluster", settings, CLUSTER);
    addIfGiven("Confluent-Identity-Pool-Id", settings, POOL);
  }

  void addTo(HttpRequest.Builder request) throws IOException, InterruptedException {
    headers.forEach(request::header);
    if (tokens != null) {
      request.header("Authorization", "Bearer " + tokens.current());
    }
  }

  /** Notes that the registry refused the login, so that the next try has a fresh token. */
  void refused() {
    if (tokens != null) {
      tokens.forget();
    }
  }

  static String basic(String userInfo) {
    return "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8));
  }

  /** The HTTP client would refuse other text with a message that quotes it. */
  static boolean fitsHeader(String value) {
    return value.matches("\\p{Graph}+");
  }

  private void addIfGiven(String header, RegistrySettings settings, String name) {
    if (settings.get(name).isPresent()) {
      headers.put(header, headerValue(settings, name));
    }
  }

  private static Optional<String> userInfo(RegistrySettings settings) {
    Optional<String> given = settings.get(USER_INFO).or(() -> settings.get(OLD_USER_INFO));
    Optional<String> inUrl =
        settings.urls().stream().map(URI::getUserInfo).filter(Objects::nonNull).findFirst();
    return switch (settings.choice(BASIC_SOURCE, "USER_INFO", "URL").orElse("")) {
      case "USER_INFO" -> Optional.of(given.orElseGet(() -> settings.required(USER_INFO)));
      case "URL" -> inUrl;
      default -> given.or(() -> inUrl);
    };
  }

  private static String headerValue(RegistrySettings settings, String name) {
    String value = settings.required(name).strip();
    if (!fitsHeader(value)) {
      throw settings.wrong(name, "has a character that HTTP cannot carry.", "Check its value.");
    }
    return value;
  }
}
