package dev.wayfield.streams.metrics;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.ServiceProgress;
import dev.wayfield.kafka.BootstrapServers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls the brokers for whether they answer, and for the deployment's lag. Streams reports neither:
 * its state stays {@code RUNNING} through an outage, and its consumers' lag metric freezes when
 * their thread is stuck.
 */
public final class HealthMonitor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HealthMonitor.class);
  private static final int INTERVAL_MS = 2_000;

  /** After this long with no reply, it checks whether the brokers are down or only slow. */
  private static final int PROBE_AFTER_MS = 5_000;

  private final Admin admin;
  private final BootstrapServers servers;
  private final ServiceProgress progress;
  private final List<TopicPartition> inputs;
  private final OutageLog outage;

  /** A thread for each of the two polls, and one for other tasks, so that none delays another. */
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(3, task -> new Thread(task, "wayfield-health"));

  private volatile Map<String, Long> lagByTopic = Map.of();

  public HealthMonitor(Cluster cluster, List<TopicPartition> inputs) {
    this.inputs = inputs;
    admin = Admin.create(cluster.adminSettings());
    servers = new BootstrapServers(cluster.adminSettings());
    progress = new ServiceProgress(admin, cluster.serviceGroup());
    outage = new OutageLog(cluster.bootstrapServers());
    repeat(this::pollBrokers);
    repeat(this::pollLag);
  }

  /** Runs a short task every two seconds, until this is closed. */
  public void repeat(Runnable task) {
    var unused = threads.scheduleWithFixedDelay(task, 0, INTERVAL_MS, MILLISECONDS);
  }

  public boolean reachesKafka() {
    return !outage.isOngoing();
  }

  List<String> topics() {
    return inputs.stream().map(TopicPartition::topic).distinct().toList();
  }

  /** The offsets of a topic that no instance has committed yet, or null if that is not known. */
  @Nullable Long lag(String topic) {
    return reachesKafka() ? lagByTopic.get(topic) : null;
  }

  private void pollBrokers() {
    Future<?> reply = admin.describeCluster().nodes();
    try {
      while (!arrives(reply)) {
        if (servers.areAllDown()) {
          outage.onFailure("no broker answers", nowMs());
        }
      }
      outage.onSuccess(nowMs());
    } catch (ExecutionException e) {
      if (!threads.isShutdown()) {
        boolean timedOut = e.getCause() instanceof TimeoutException;
        outage.onFailure(timedOut ? "no broker answers" : "" + e.getCause(), nowMs());
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean arrives(Future<?> reply) throws ExecutionException, InterruptedException {
    try {
      reply.get(PROBE_AFTER_MS, MILLISECONDS);
      return true;
    } catch (java.util.concurrent.TimeoutException notYet) {
      return false;
    }
  }

  private void pollLag() {
    try {
      lagByTopic = progress.lagByTopic(inputs);
    } catch (KafkaException e) {
      // One partition may lack a leader, so this does not count as an outage.
      LOG.debug("The lag is not known: {}", e.toString());
      lagByTopic = Map.of();
    }
  }

  private static long nowMs() {
    return System.nanoTime() / 1_000_000;
  }

  @Override
  public void close() {
    threads.shutdownNow();
    admin.close(Duration.ZERO);
  }
}
