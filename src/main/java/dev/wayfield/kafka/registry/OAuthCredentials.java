package dev.wayfield.kafka.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A bearer token from OAuth's client credentials grant, renewed before it expires. */
final class OAuthCredentials implements Credentials {
  private final RegistryHttp http;
  private final String issuer;
  private final Map<String, String> requestHeaders;
  private final String form;
  private Map<String, String> token = Map.of();
  private long renewAtNanos = System.nanoTime();

  OAuthCredentials(RegistrySettings settings, RegistryHttp http) {
    this.http = http;
    String issuerSetting = "bearer.auth.issuer.endpoint.url";
    issuer = RegistrySettings.parseUrl(issuerSetting, settings.required(issuerSetting)).toString();
    String client =
        settings.required("bearer.auth.client.id")
            + ":"
            + settings.required("bearer.auth.client.secret");
    requestHeaders =
        Map.of(
            "Authorization", Credentials.basic(client),
            "Accept", "application/json",
            "Content-Type", "application/x-www-form-urlencoded");
    String scope = settings.text("bearer.auth.scope", "");
    form =
        "grant_type=client_credentials"
            + (scope.isEmpty() ? "" : "&scope=" + URLEncoder.encode(scope, UTF_8));
  }

  @Override
  public synchronized Map<String, String> headers(long deadlineNanos) throws IOException {
    long now = System.nanoTime();
    if (now - renewAtNanos >= 0) {
      RegistryHttp.Reply reply = http.exchange("POST", issuer, requestHeaders, form, deadlineNanos);
      String given = reply.body().path("access_token").asText("");
      if (!reply.isOk() || !Credentials.isToken(given)) {
        throw new IOException(
            "the OAuth issuer gave no token, HTTP %d; check bearer.auth.client.id and its secret"
                .formatted(reply.status()));
      }
      token = Map.of("Authorization", "Bearer " + given);
      renewAtNanos = now + TimeUnit.SECONDS.toNanos(reply.body().path("expires_in").asLong(60)) / 2;
    }
    return token;
  }
}
