package dev.wayfield.registry;

import dev.wayfield.registry.Http.Reply;
import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** The registry's servers, tried in turn and again, within a bounded time. */
final class RegistryServers {
  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final Set<Integer> PASSING_FAULTS = Set.of(408, 429, 500, 502, 503, 504);

  /** The URL has no credentials in it, so it may be shown. */
  private record Server(String url, Credentials credentials) {}

  private final Http http;
  private final List<Server> servers;
  private final int maxRetries;
  private final int firstWaitMs;
  private final int maxWaitMs;
  private final int callTimeoutMs;
  private volatile int preferred;

  RegistryServers(RegistrySettings settings) {
    http = new Http(settings);
    servers =
        settings.urls().stream()
            .map(url -> new Server(bare(url), Credentials.forServer(url, settings, http)))
            .toList();
    maxRetries = settings.number("max.retries", 3);
    firstWaitMs = settings.number("retries.wait.ms", 100);
    maxWaitMs = settings.number("retries.max.wait.ms", 1000);
    callTimeoutMs = settings.number("http.call.timeout.ms", 8000);
  }

  private static String bare(URI url) {
    String authority = url.getRawAuthority();
    String hostAndPort = authority.substring(authority.lastIndexOf('@') + 1);
    return url.getScheme() + "://" + hostAndPort + url.getRawPath().replaceFirst("/+$", "");
  }

  Reply get(String path) {
    return call("GET", path, null);
  }

  Reply post(String path, String body) {
    return call("POST", path, body);
  }

  /**
   * The first reply that is not a passing fault. The servers of a round share the time that is
   * left, so a call ends on time however many hang, and yet each gets a try.
   */
  Reply call(String method, String path, @Nullable String body) {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(callTimeoutMs);
    for (int round = 0; ; round++) {
      String problem = "";
      IOException cause = null;
      int first = preferred;
      for (int turn = 0; turn < servers.size(); turn++) {
        int index = (first + turn) % servers.size();
        long now = System.nanoTime();
        long turnEnds = now + (deadline - now) / (servers.size() - turn);
        try {
          Reply reply = call(servers.get(index), method, path, body, turnEnds);
          if (!PASSING_FAULTS.contains(reply.status())) {
            preferred = index;
            return reply;
          }
          problem = "is out of reach (" + reply.describe() + ")";
        } catch (IOException e) {
          problem = describe(e);
          cause = e;
        }
      }
      long pauseMs = pauseAfter(round);
      if (round == maxRetries
          || TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()) <= 2 * pauseMs) {
        throw unavailable(problem, cause);
      }
      Utils.sleep(pauseMs);
    }
  }

  private Reply call(
      Server server, String method, String path, @Nullable String body, long deadlineNanos)
      throws IOException {
    Map<String, String> headers = new HashMap<>(server.credentials().headers(deadlineNanos));
    headers.put("Accept", MEDIA_TYPE + ", application/json");
    headers.put("Content-Type", MEDIA_TYPE);
    return http.exchange(method, server.url() + path, headers, body, deadlineNanos);
  }

  private static String describe(IOException failure) {
    if (ExceptionUtils.indexOfType(failure, CertificateException.class) >= 0) {
      return "shows a certificate that is not trusted (%s); check schema.registry.ssl.truststore.location and the host name"
          .formatted(ExceptionUtils.getRootCause(failure).getMessage());
    }
    if (failure instanceof SSLException) {
      return "breaks off TLS (%s); check the URL and the schema.registry.ssl settings"
          .formatted(failure.getMessage());
    }
    String reason = failure instanceof UnknownHostException ? "unknown host" : failure.getMessage();
    return "is out of reach (" + reason + ")";
  }

  private long pauseAfter(int round) {
    long ceilingMs = Math.min(maxWaitMs, (long) firstWaitMs << Math.min(round, 20));
    return ThreadLocalRandom.current().nextLong(ceilingMs / 2, ceilingMs + 1);
  }

  String urls() {
    return servers.stream().map(Server::url).collect(Collectors.joining(", "));
  }

  RegistryUnavailableException unavailable(String predicate, @Nullable Throwable cause) {
    return new RegistryUnavailableException(
        "The schema registry at " + urls() + " " + predicate + ".", cause);
  }
}
