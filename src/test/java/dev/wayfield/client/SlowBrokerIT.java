package dev.wayfield.client;

import static dev.wayfield.engine.JsonEvents.gone;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.deployment.EventClients;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SlowBrokerIT {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  /** Well under Kafka's default timeouts, and over any limit that suits a person at a prompt. */
  private static final long DELAY_MS = 11_000;

  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
  }

  @Test
  void aRefusedConnectionFailsWithoutWaitingForATimeout() throws IOException {
    // A socket that is bound but does not listen keeps the port, and refuses connections.
    try (var closed = new Socket()) {
      closed.bind(new InetSocketAddress(LOOPBACK, 0));
      Cluster cluster =
          SharedCluster.withFreshPrefix()
              .withSettings(
                  Map.of(
                      "bootstrap.servers",
                      "127.0.0.1:" + closed.getLocalPort(),
                      "default.api.timeout.ms",
                      3_600_000));
      List<ThrowingCallable> entryPoints =
          List.of(
              cluster::checkReachable,
              () -> WayfieldClient.connect(cluster).close(),
              () -> WayfieldService.setUp(cluster, ServiceOptions.DEFAULTS));
      for (ThrowingCallable entryPoint : entryPoints) {
        assertThatThrownBy(entryPoint)
            .isInstanceOf(ClusterUnavailableException.class)
            .hasMessageContaining("connection refused");
      }
    }
  }

  @Test
  void aBrokerThatAnswersLateGetsKafkasUsualTimeouts() throws Exception {
    Cluster direct = SharedCluster.withFreshPrefix();
    WayfieldService.setUp(direct, ServiceOptions.DEFAULTS.withPartitions(1));
    try (var proxy = new ServerSocket(0, 50, LOOPBACK)) {
      threads.execute(() -> forwardLate(proxy, direct));
      Cluster slow =
          direct.withSettings(Map.of("bootstrap.servers", "127.0.0.1:" + proxy.getLocalPort()));

      Future<?> check = threads.submit(slow::checkReachable);
      Future<?> connect = threads.submit(() -> WayfieldClient.connect(slow).close());
      Future<Integer> scanner =
          threads.submit(
              () -> {
                try (var topics = new TopicScanner(slow)) {
                  return topics.partitionsOf(slow.topics().mapChanges()).size();
                }
              });
      Future<Long> send =
          threads.submit(
              () -> {
                try (var sender = EventClients.sender(slow)) {
                  return sender.send(gone("a", 1L)).join().offset();
                }
              });

      check.get();
      connect.get();
      assertThat(scanner.get()).isEqualTo(1);
      assertThat(send.get()).isZero();
    }
  }

  /** Takes connections at once, and passes on no byte until the delay is over. */
  private void forwardLate(ServerSocket proxy, Cluster cluster) {
    URI broker = URI.create("//" + cluster.bootstrapServers().split(",", 2)[0]);
    try {
      Thread.sleep(DELAY_MS);
      while (true) {
        Socket client = proxy.accept();
        Socket server = new Socket(broker.getHost(), broker.getPort());
        threads.execute(() -> copy(client, server));
        threads.execute(() -> copy(server, client));
      }
    } catch (IOException | InterruptedException | RejectedExecutionException testIsOver) {
      // Nothing is left to forward.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException hungUp) {
      // The other direction has closed both.
    }
  }
}
