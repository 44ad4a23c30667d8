package dev.wayfield.registry;

import dev.wayfield.registry.Http.Reply;
import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.common.errors.InterruptException;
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
    callTimeoutMs = settings.number("retries.timeout.ms", 3000);
  }

  private static String bare(URI url) {
    String authority = url.getRawAuthority();
    String hostAndPort = authority.substring(authority.lastIndexOf('@') + 1);
    return url.getScheme() + "://" + hostAndPort + url.getRawPath().replaceFirst("/+$", "");
  }

  /**
   * The first reply that is not a passing fault. Every server gets one try; further rounds begin
   * only while the call is young, so that a hung registry does not cost a timeout for each.
   */
  Reply call(String path, @Nullable String body) {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(callTimeoutMs);
    for (int round = 0; ; round++) {
      String problem = "";
      IOException cause = null;
      int first = preferred;
      for (int turn = 0; turn < servers.size(); turn++) {
        int index = (first + turn) % servers.size();
        try {
          Reply reply = call(servers.get(index), path, body);
          if (!PASSING_FAULTS.contains(reply.status())) {
            preferred = index;
            return reply;
          }
          problem = reply.describe();
        } catch (IOException e) {
          problem = e instanceof UnknownHostException ? "unknown host" : "" + e.getMessage();
          cause = e;
        }
      }
      if (round == maxRetries || System.nanoTime() - deadline > 0) {
        throw unavailable("is out of reach (" + problem + ")", cause);
      }
      pauseAfter(round);
    }
  }

  private Reply call(Server server, String path, @Nullable String body) throws IOException {
    Map<String, String> headers = new HashMap<>(server.credentials().headers());
    headers.put("Accept", MEDIA_TYPE + ", application/json");
    headers.put("Content-Type", MEDIA_TYPE);
    return http.exchange(server.url() + path, headers, body);
  }

  private void pauseAfter(int round) {
    long ceilingMs = Math.min(maxWaitMs, (long) firstWaitMs << Math.min(round, 20));
    try {
      Thread.sleep(ThreadLocalRandom.current().nextLong(ceilingMs / 2, ceilingMs + 1));
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  RegistryUnavailableException unavailable(String predicate, @Nullable Throwable cause) {
    String urls = servers.stream().map(Server::url).collect(Collectors.joining(", "));
    return new RegistryUnavailableException(
        "The schema registry at " + urls + " " + predicate + ".", cause);
  }
}
