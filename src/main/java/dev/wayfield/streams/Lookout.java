package dev.wayfield.streams;

import static dev.wayfield.client.internal.AdminCalls.await;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.internal.ServiceProgress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps asking the brokers whether they are there, and how far behind the deployment is. Streams
 * tells neither: it reads {@code RUNNING} through an outage, and the lag that its consumers know
 * stands still when their thread is stuck.
 */
final class Lookout implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Lookout.class);
  private static final int INTERVAL_MS = 2_000;
  private static final int TIMEOUT_MS = 5_000;

  private final Admin admin;
  private final ServiceProgress progress;
  private final List<TopicPartition> inputs;
  private final Outage outage;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "wayfield-lookout"));
  private volatile Map<String, Long> lagByTopic = Map.of();

  Lookout(Cluster cluster, List<TopicPartition> inputs) {
    this.inputs = inputs;
    admin = Admin.create(cluster.adminSettings());
    progress = new ServiceProgress(admin, cluster, TIMEOUT_MS);
    outage = new Outage(cluster.bootstrapServers());
    repeat(this::look);
  }

  /** Runs a quick chore between its looks. */
  void repeat(Runnable chore) {
    var unused = thread.scheduleWithFixedDelay(chore, 0, INTERVAL_MS, MILLISECONDS);
  }

  boolean reachesKafka() {
    return !outage.isOngoing();
  }

  List<String> topics() {
    return inputs.stream().map(TopicPartition::topic).distinct().toList();
  }

  /** The offsets of a topic that no instance has committed yet, or null if that is not known. */
  @Nullable Long lag(String topic) {
    return lagByTopic.get(topic);
  }

  private void look() {
    try {
      await(admin.describeCluster(new DescribeClusterOptions().timeoutMs(TIMEOUT_MS)).nodes());
    } catch (KafkaException e) {
      lagByTopic = Map.of();
      if (!thread.isShutdown()) {
        String cause = e instanceof TimeoutException ? "no broker answers" : e.toString();
        outage.onFailure(cause, Time.SYSTEM.hiResClockMs());
      }
      return;
    }
    outage.onSuccess(Time.SYSTEM.hiResClockMs());
    try {
      lagByTopic = progress.lagByTopic(inputs);
    } catch (KafkaException e) {
      // One partition with no leader is no outage.
      LOG.debug("The lag is not known: {}", e.toString());
      lagByTopic = Map.of();
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
    admin.close(Duration.ZERO);
  }
}
