package dev.wayfield.vda5050;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.kafka.io.TopicReader;
import dev.wayfield.vda5050.message.BadMessageException;
import dev.wayfield.vda5050.vehicle.BridgeOutbox;
import dev.wayfield.vda5050.vehicle.VehicleRoster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One bridge's turn at driving. Two bridges never drive at once, even if one is frozen at any point
 * and wakes much later:
 *
 * <ol>
 *   <li>A session opens the store first, after which no earlier session can commit.
 *   <li>It then connects with the client id that all share, so the broker closes the earlier
 *       session's connection, and what is still written to that goes nowhere.
 *   <li>It publishes only after a commit, and only on the connection that it had before that
 *       commit. An earlier session that connects again therefore publishes nothing.
 * </ol>
 */
final class BridgeSession implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BridgeSession.class);
  private static final Duration POLL = Duration.ofMillis(20);
  private static final long TICK_MS = 200;
  private static final long RECONNECT_MS = 1_000;
  private static final long OFFSETS_EVERY_MS = 10_000;

  private final BridgeSetup setup;
  private final BridgeMetrics metrics;
  private final BadMessageLog badMessages;
  private final BridgeStore store;
  private final TopicReader reader;
  private final BridgeOutbox out = new BridgeOutbox();
  private final VehicleRoster roster;
  private final String clientId;

  /** With this the clock never jumps, so neither do the timers. */
  private final long clockOrigin =
      System.currentTimeMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime());

  private MqttInbox inbox;
  private @Nullable MqttConnection connection;
  private String lastFault = "";
  private long connectAt;
  private long tickAt;
  private long committedAt;

  BridgeSession(
      BridgeSetup setup, String identity, BridgeMetrics metrics, BadMessageLog badMessages) {
    this.setup = setup;
    this.metrics = metrics;
    this.badMessages = badMessages;
    clientId = clientId(identity);
    inbox = new MqttInbox(metrics, badMessages);
    roster = new VehicleRoster(setup.vehicles().rules(), setup.sites(), identity, out);
    Cluster cluster = setup.cluster();
    store = new BridgeStore(cluster);
    try {
      reader =
          new TopicReader(
              cluster.consumerSettings(),
              cluster::serde,
              Map.of(
                  cluster.topics().nextSteps(),
                  NextStep.class,
                  cluster.topics().vehicleActions(),
                  VehicleActions.class),
              TopicReader.Start.END);
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
    reader.seek(store.offsets());
    store.vehicles().forEach((key, bytes) -> roster.restore(key, bytes, now()));
  }

  /** Brokers need only take up to 23 letters and digits. */
  static String clientId(String identity) {
    return "wayfield" + identity;
  }

  /**
   * Takes what has come, and sends what follows from it. Throws if Kafka fails, or has fenced it.
   */
  void turn() throws InterruptedException {
    String actions = setup.cluster().topics().vehicleActions();
    reader
        .poll(POLL, record -> record.topic().equals(actions) || roster.drives(record.key()))
        .forEach(received -> roster.onEvent(received.event(), now()));
    MqttConnection link = connection();
    long now = now();
    if (link != null) {
      takeMessages(now);
      boolean ticks = now >= tickAt;
      roster.act(now, ticks);
      if (ticks) {
        tickAt = now + TICK_MS;
        metrics.conditions = roster.conditions();
      }
    }
    Map<String, byte[]> records = roster.takeChanges();
    boolean hasOutput = !records.isEmpty() || !out.events.isEmpty() || !out.messages.isEmpty();
    if (hasOutput || now - committedAt >= OFFSETS_EVERY_MS) {
      store.commit(out.events, records, reader.positions());
      committedAt = now;
    }
    if (link != null) {
      out.messages.forEach(link::publish);
    }
    metrics.count(out);
    out.clear();
  }

  private void takeMessages(long now) {
    for (MqttInbox.Arrival arrival : inbox.take()) {
      try {
        roster.onMessage(arrival.address(), arrival.message(), now);
      } catch (BadMessageException e) {
        badMessages.add(arrival.address().topic("+"), e, System.nanoTime());
      }
    }
  }

  /**
   * Null while the broker is away, and until the answers that came before this session are read.
   */
  private @Nullable MqttConnection connection() throws InterruptedException {
    if (connection != null && !connection.isOpen()) {
      LOG.warn(
          "Lost the connection to {}. Vehicles drive to the ends of their bases.", setup.broker());
      connection = null;
      metrics.connected = false;
      connectAt = now() + RECONNECT_MS;
    }
    if (connection == null && now() >= connectAt && reader.atEnd()) {
      connect();
    }
    return connection;
  }

  private void connect() throws InterruptedException {
    // A session that has been replaced fails here, and so does not disturb its successor.
    store.commit(out.events, roster.takeChanges(), reader.positions());
    metrics.count(out);
    out.clear();
    inbox = new MqttInbox(metrics, badMessages);
    try {
      connection = new MqttConnection(setup.broker(), clientId, setup.vehicles().topics(), inbox);
      roster.onConnected(now());
      metrics.connected = true;
      lastFault = "";
      LOG.info("Connected to {}", setup.broker());
    } catch (MqttUnavailableException e) {
      connectAt = now() + RECONNECT_MS;
      if (!lastFault.equals(e.getMessage())) {
        lastFault = "" + e.getMessage();
        LOG.warn("Trying again, since {}", lastFault);
      }
    }
  }

  private long now() {
    return clockOrigin + TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  @Override
  public void close() {
    metrics.connected = false;
    metrics.conditions = List.of();
    try (store;
        reader) {
      if (connection != null) {
        connection.close();
      }
    }
  }
}
