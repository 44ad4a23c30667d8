package dev.wayfield.kafka.registry;

import dev.wayfield.kafka.Backoff;
import dev.wayfield.kafka.registry.RegistryHttp.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Sends each call to the registry's nodes in turn, with retries, within a deadline. Thread-safe.
 */
final class RegistryServers {
  private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final Set<Integer> RETRIABLE_STATUSES = Set.of(408, 429, 500, 502, 503, 504);

  /**
   * Short, so that a node that hangs is soon passed over. Each later round allows four times as
   * long.
   */
  private static final long FIRST_TIMEOUT_MS = 2_000;

  /** For this long, a node that failed is not asked to confirm another's 404. */
  private static final long FAILURE_MEMORY_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final class Server {
    /** It holds no credentials, so it may be shown. */
    final String url;

    final Credentials credentials;
    volatile long failedAtNanos = System.nanoTime() - FAILURE_MEMORY_NANOS;

    Server(String url, Credentials credentials) {
      this.url = url;
      this.credentials = credentials;
    }

    boolean failedLately() {
      return System.nanoTime() - failedAtNanos < FAILURE_MEMORY_NANOS;
    }
  }

  private final RegistryHttp http;
  private final List<Server> servers;
  private final int maxRetries;
  private final int firstWaitMs;
  private final int maxWaitMs;
  private final int readTimeoutMs;
  private final int callTimeoutMs;
  private volatile int preferred;

  RegistryServers(RegistrySettings settings) {
    http = new RegistryHttp(settings, InetAddress::getByName);
    servers =
        settings.urls().stream()
            .map(
                url ->
                    new Server(withoutCredentials(url), Credentials.forServer(url, settings, http)))
            .toList();
    maxRetries = settings.number("max.retries", 3);
    firstWaitMs = settings.number("retries.wait.ms", 100);
    maxWaitMs = settings.number("retries.max.wait.ms", 1000);
    readTimeoutMs = settings.number("http.read.timeout.ms", 0);
    callTimeoutMs = settings.number("http.call.timeout.ms", Math.max(60_000, readTimeoutMs));
  }

  private static String withoutCredentials(URI url) {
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
   * The first reply that needs no retry. A node that lags answers 404 for what the others have, so
   * a 404 is returned only if no node has a better answer.
   */
  Reply call(String method, String path, @Nullable String body) {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(callTimeoutMs);
    for (int round = 0; ; round++) {
      Reply notFound = null;
      String problem = "";
      IOException cause = null;
      int first = preferred;
      for (int turn = 0; turn < servers.size(); turn++) {
        int index = (first + turn) % servers.size();
        Server server = servers.get(index);
        if (notFound != null && server.failedLately()) {
          continue;
        }
        try {
          Reply reply =
              call(
                  server,
                  method,
                  path,
                  body,
                  attemptDeadline(round, servers.size() - turn, deadline));
          if (reply.isNotFound()) {
            preferred = index;
            notFound = reply;
            continue;
          }
          if (!RETRIABLE_STATUSES.contains(reply.status())) {
            preferred = index;
            return reply;
          }
          problem = "is out of reach (" + reply.describe() + ")";
        } catch (IOException e) {
          problem = describe(e);
          cause = e;
        }
        server.failedAtNanos = System.nanoTime();
      }
      if (notFound != null) {
        return notFound;
      }
      long pauseMs = pauseAfter(round);
      if (round == maxRetries
          || TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()) <= 2 * pauseMs) {
        throw unavailable(problem, cause);
      }
      Backoff.sleep(pauseMs);
    }
  }

  /** The nodes of a round share the time that is left, so each gets a try however many hang. */
  private long attemptDeadline(int round, int serversLeft, long callDeadline) {
    long timeoutMs = readTimeoutMs;
    if (timeoutMs == 0) {
      timeoutMs =
          round == maxRetries ? callTimeoutMs : FIRST_TIMEOUT_MS << (2 * Math.min(round, 10));
    }
    long now = System.nanoTime();
    return now
        + Math.min(TimeUnit.MILLISECONDS.toNanos(timeoutMs), (callDeadline - now) / serversLeft);
  }

  private Reply call(
      Server server, String method, String path, @Nullable String body, long deadlineNanos)
      throws IOException {
    Map<String, String> headers = new HashMap<>(server.credentials.headers(deadlineNanos));
    headers.put("Accept", MEDIA_TYPE + ", application/json");
    headers.put("Content-Type", MEDIA_TYPE);
    return http.exchange(method, server.url + path, headers, body, deadlineNanos);
  }

  private static String describe(IOException failure) {
    if (causedBy(failure, CertificateException.class)) {
      return "shows a certificate that is not trusted (%s); check schema.registry.ssl.truststore.location and the host name"
          .formatted(ExceptionUtils.getRootCause(failure).getMessage());
    }
    if (causedBy(failure, SSLException.class)) {
      return "breaks off TLS (%s); check the URL and the schema.registry.ssl settings"
          .formatted(failure.getMessage());
    }
    if (failure instanceof UnknownHostException
        || causedBy(failure, UnresolvedAddressException.class)) {
      return "is out of reach (unknown host)";
    }
    // The JDK's client gives a refused connection no message.
    return "is out of reach (%s)"
        .formatted(Objects.requireNonNullElse(failure.getMessage(), "connection refused"));
  }

  private static boolean causedBy(Throwable failure, Class<? extends Throwable> type) {
    return ExceptionUtils.indexOfType(failure, type) >= 0;
  }

  private long pauseAfter(int round) {
    long ceilingMs = Math.min(maxWaitMs, (long) firstWaitMs << Math.min(round, 20));
    return ThreadLocalRandom.current().nextLong(ceilingMs / 2, ceilingMs + 1);
  }

  String urls() {
    return servers.stream().map(server -> server.url).collect(Collectors.joining(", "));
  }

  /** {@code problem} completes a sentence about the registry, such as "is out of reach". */
  RegistryUnavailableException unavailable(String problem, @Nullable Throwable cause) {
    return new RegistryUnavailableException(
        "The schema registry at " + urls() + " " + problem + ".", cause);
  }
}
