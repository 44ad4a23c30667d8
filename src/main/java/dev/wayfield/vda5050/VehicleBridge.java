package dev.wayfield.vda5050;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidSessionTimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Drives VDA 5050 vehicles as members of fleets. Of a deployment's bridges one drives, and the
 * others stand by. Closing it stops no vehicle: each drives to the end of its base, which stays
 * held.
 */
public final class VehicleBridge implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(VehicleBridge.class);
  private static final Duration STANDBY_POLL = Duration.ofMillis(200);
  private static final long RETRY_MS = 1_000;

  private final BridgeSetup setup;
  private final BridgeMetrics metrics;
  private final BadMessageLog badMessages;
  private final String identity;
  private final BridgeElection election;
  private final Thread thread = new Thread(this::run, "wayfield-vda5050");
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private volatile boolean closed;
  private volatile boolean standsBy;

  private VehicleBridge(
      BridgeSetup setup, String identity, BridgeMetrics metrics, BadMessageLog badMessages) {
    this.setup = setup;
    this.identity = identity;
    this.metrics = metrics;
    this.badMessages = badMessages;
    election = new BridgeElection(setup.cluster());
  }

  /** Checks the broker and the topics first, so that a bridge which will only stand by does too. */
  public static VehicleBridge start(BridgeSetup setup, MeterRegistry registry)
      throws MqttUnavailableException, InterruptedException {
    var metrics = new BridgeMetrics(registry);
    var badMessages = new BadMessageLog(metrics);
    String trialId = BridgeSession.clientId("trial" + UUID.randomUUID().toString().substring(0, 8));
    new MqttConnection(setup.broker(), trialId, List.of(), new MqttInbox(metrics, badMessages))
        .close();
    var bridge =
        new VehicleBridge(setup, BridgeTopics.prepare(setup.cluster()), metrics, badMessages);
    bridge.thread.start();
    return bridge;
  }

  /** Whether it drives with both its connections, or stands by. */
  public boolean isReady() {
    return !ended.isDone() && (metrics.connected || standsBy);
  }

  /** Completes when it is closed, and fails if it cannot go on. */
  public CompletableFuture<Void> ended() {
    return ended.copy();
  }

  private void run() {
    try (election) {
      while (!closed) {
        takeTurn();
      }
      ended.complete(null);
    } catch (InterruptedException | RuntimeException | Error e) {
      ended.completeExceptionally(e);
    }
  }

  private void takeTurn() throws InterruptedException {
    try {
      if (election.isWon(STANDBY_POLL)) {
        drive();
      } else if (election.isDecided() && !standsBy) {
        standsBy = true;
        LOG.info("Standing by, since another bridge drives the vehicles");
      }
    } catch (KafkaException e) {
      if (Stream.of(
              AuthenticationException.class,
              AuthorizationException.class,
              ConfigException.class,
              InvalidSessionTimeoutException.class)
          .anyMatch(lasting -> ExceptionUtils.indexOfType(e, lasting) >= 0)) {
        throw e;
      }
      LOG.warn(
          "Stopped driving, since Kafka has failed or another bridge has taken over: {}",
          e.getMessage());
      Thread.sleep(RETRY_MS);
    }
  }

  private void drive() throws InterruptedException {
    standsBy = false;
    try (var session = new BridgeSession(setup, identity, metrics, badMessages)) {
      metrics.active = true;
      LOG.info("This bridge drives the vehicles");
      while (!closed && election.isWon(Duration.ZERO)) {
        session.turn();
      }
    } finally {
      metrics.active = false;
    }
  }

  @Override
  public void close() {
    closed = true;
    ended.exceptionally(failure -> null).join();
  }
}
