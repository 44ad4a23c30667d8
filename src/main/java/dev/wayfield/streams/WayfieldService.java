package dev.wayfield.streams;

import static org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.REPLACE_THREAD;
import static org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.SHUTDOWN_CLIENT;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.ClusterUnavailableException;
import dev.wayfield.engine.Planner;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.NewerFormatException;
import dev.wayfield.kafka.Closeables;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.streams.metrics.AssignmentLog;
import dev.wayfield.streams.metrics.HealthMonitor;
import dev.wayfield.streams.metrics.InstanceCounters;
import dev.wayfield.streams.runtime.InstanceIdentity;
import dev.wayfield.streams.runtime.StableClientSupplier;
import dev.wayfield.streams.runtime.StreamsSettings;
import dev.wayfield.streams.runtime.TransactionFencer;
import dev.wayfield.streams.topology.InstanceContext;
import dev.wayfield.streams.topology.ServiceTopology;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One instance of the service, inside your program. Instances with the same prefix share the work.
 *
 * <pre>{@code
 * try (var service = WayfieldService.start(cluster, ServiceOptions.DEFAULTS)) {
 *   service.awaitStop();
 * }
 * }</pre>
 */
public final class WayfieldService implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WayfieldService.class);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(20);
  private static final Duration CLOSE_POLL = Duration.ofMillis(20);

  private final InstanceContext instance;
  private final InstanceIdentity identity;
  private final KafkaStreams streams;
  private final TransactionFencer fencer;
  private final HealthMonitor health;
  private final CompletableFuture<Void> ready = new CompletableFuture<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();

  private WayfieldService(Cluster cluster, InstanceContext instance, InstanceIdentity identity) {
    this.instance = instance;
    this.identity = identity;
    streams =
        StableClientSupplier.streams(
            ServiceTopology.of(instance),
            cluster,
            instance.partitioning().count(),
            identity.name(),
            instance.counters());
    fencer = new TransactionFencer(Admin.create(cluster.adminSettings()), cluster.serviceGroup());
    health = new HealthMonitor(cluster, instance.inputs());
    health.repeat(new AssignmentLog(streams, cluster)::logIfChanged);
    health.repeat(() -> counters().deadLetterLog().endWindowIfDue(System.currentTimeMillis()));
    LOG.info(
        "Instance {} joins the group {} at {}. Planner revision: {}.",
        identity.name(),
        cluster.serviceGroup(),
        cluster.bootstrapServers(),
        Planner.REVISION);
  }

  /**
   * Creates or checks the topics, registers their schemas, and starts. It does not wait for the
   * state to be restored: see {@link #awaitReady}.
   *
   * @throws ConfigException if a setting, the state folder or an existing topic cannot be used
   * @throws KafkaException if the cluster or the registry is out of reach
   */
  public static WayfieldService start(Cluster cluster, ServiceOptions options) {
    InstanceIdentity identity = claimIdentity(cluster);
    try {
      var service = new WayfieldService(cluster, prepare(cluster, options), identity);
      service.streams.setStateListener((state, before) -> service.onState(state));
      service.streams.setUncaughtExceptionHandler(service::onFault);
      service.streams.start();
      return service;
    } catch (RuntimeException e) {
      Closeables.closeQuietly(identity, "the state folder");
      throw e;
    }
  }

  /** Creates or checks the topics and registers their schemas, and starts nothing. */
  public static void setUp(Cluster cluster, ServiceOptions options) {
    prepare(cluster, options);
  }

  /**
   * The topology alone, for a {@code KafkaStreams} of your own or a test driver. It reaches no
   * broker, so {@link #setUp} comes first, and {@code options} must state the partitions.
   */
  public static Topology topology(Cluster cluster, ServiceOptions options) {
    return ServiceTopology.of(InstanceContexts.of(cluster, options, statedPartitions(options)));
  }

  /** The Kafka Streams settings that go with {@link #topology}. */
  public static Map<String, Object> streamsSettings(Cluster cluster, ServiceOptions options) {
    return StreamsSettings.of(cluster, statedPartitions(options));
  }

  /**
   * Waits until this instance has its share of the work and has restored its state.
   *
   * @return false if it was closed first
   * @throws KafkaException if it failed first
   */
  public boolean awaitReady() {
    await(CompletableFuture.anyOf(stopped, ready));
    return !stopped.isDone();
  }

  /**
   * Waits until this instance is closed.
   *
   * @throws KafkaException if it fails instead
   */
  public void awaitStop() {
    await(stopped);
  }

  /** False while it starts, restores state, hands over tasks, is cut off from Kafka, or stops. */
  public boolean isReady() {
    return !stopped.isDone()
        && streams.state() == KafkaStreams.State.RUNNING
        && health.reachesKafka();
  }

  /** True once a fault has stopped it for good. An outage of Kafka or the registry is not one. */
  public boolean hasFailed() {
    return stopped.isCompletedExceptionally();
  }

  /**
   * Commits what is done and leaves the group, so that others take over at once. It waits 20 s at
   * most.
   */
  @Override
  public void close() {
    boolean wasRunning = stopped.complete(null);
    instance.serdes().registryRetry.stop();
    boolean handedOver = handOver();
    health.close();
    fencer.close();
    Closeables.closeQuietly(identity, "the state folder");
    if (wasRunning && handedOver) {
      LOG.info("Stopped.");
    } else if (wasRunning) {
      LOG.warn("Stopped without a last commit. Whoever takes over does that work again.");
    }
  }

  InstanceCounters counters() {
    return instance.counters();
  }

  HealthMonitor healthMonitor() {
    return health;
  }

  KafkaStreams streams() {
    return streams;
  }

  /**
   * Commits and leaves the group. It gives up once Kafka is out of reach, since neither can then
   * work.
   */
  private boolean handOver() {
    CloseOptions leave =
        CloseOptions.groupMembershipOperation(GroupMembershipOperation.LEAVE_GROUP)
            .withTimeout(CLOSE_TIMEOUT);
    CompletableFuture<Boolean> closed =
        CompletableFuture.supplyAsync(
            () -> streams.close(leave), task -> new Thread(task, "wayfield-hand-over").start());
    while (!closed.isDone() && health.reachesKafka() && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(CLOSE_POLL.toNanos());
    }
    return closed.getNow(false);
  }

  private static int statedPartitions(ServiceOptions options) {
    if (options.partitions() == 0) {
      throw new IllegalArgumentException("a topology needs its number of partitions");
    }
    return options.partitions();
  }

  private static InstanceContext prepare(Cluster cluster, ServiceOptions options) {
    int partitions;
    try {
      partitions = TopicSetup.ensure(cluster, options);
    } catch (KafkaUnavailableException e) {
      throw new ClusterUnavailableException("" + e.getMessage(), e);
    }
    var instance = InstanceContexts.of(cluster, options, partitions);
    instance.serdes().registerSchemas();
    return instance;
  }

  private static InstanceIdentity claimIdentity(Cluster cluster) {
    Path folder = StreamsSettings.stateDirectory(cluster);
    try {
      return InstanceIdentity.claim(folder);
    } catch (IOException e) {
      throw new ConfigException(
          "the state folder " + folder + " is not a folder that can be written: " + e.getMessage());
    }
  }

  private void onState(KafkaStreams.State state) {
    LOG.debug("The service is {}", state);
    fencer.setRebalancing(state == KafkaStreams.State.REBALANCING);
    if (state == KafkaStreams.State.RUNNING) {
      ready.complete(null);
    } else if (state == KafkaStreams.State.ERROR) {
      stopped.completeExceptionally(new KafkaException("the service stopped after a fault"));
    }
  }

  /** Replaces the thread after an outage. Any other fault would recur, so it stops the instance. */
  private StreamThreadExceptionResponse onFault(Throwable fault) {
    Throwable cause = ExceptionUtils.getRootCause(fault);
    if (cause instanceof RetriableException && !stopped.isDone()) {
      LOG.warn("Kafka does not answer; starting again from the last commit: {}", cause.toString());
      return REPLACE_THREAD;
    }
    stopped.completeExceptionally(
        cause instanceof Partitioning.Mismatch || cause instanceof NewerFormatException
            ? new ConfigException(Descriptions.text(String.valueOf(cause.getMessage())))
            : new KafkaException(
                "the service stopped: " + Descriptions.text(cause.toString()), fault));
    return SHUTDOWN_CLIENT;
  }

  private static void await(CompletableFuture<?> future) {
    try {
      future.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : e;
    }
  }
}
