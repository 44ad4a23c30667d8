package dev.wayfield.kafka.registry;

import dev.wayfield.client.Cluster;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** A second node of a registry, which knows no schema by its id until it has caught up. */
public final class LaggingNode implements AutoCloseable {
  private final FakeServer server;
  private final AtomicInteger misses = new AtomicInteger();
  private volatile boolean caughtUp;

  public LaggingNode(Cluster cluster) throws IOException {
    var leader = new RegistryServers(new RegistrySettings(cluster.settings()));
    server =
        new FakeServer(
            call -> {
              if (!caughtUp && call.uri().startsWith("/schemas/ids/")) {
                misses.incrementAndGet();
                return new FakeServer.Reply(404, "{\"error_code\":40403}");
              }
              var reply =
                  call.body().isEmpty()
                      ? leader.get(call.uri())
                      : leader.post(call.uri(), call.body());
              return new FakeServer.Reply(reply.status(), reply.body().toString());
            });
  }

  public String url() {
    return server.url();
  }

  public int misses() {
    return misses.get();
  }

  public void catchUp() {
    caughtUp = true;
  }

  @Override
  public void close() {
    server.close();
  }
}
