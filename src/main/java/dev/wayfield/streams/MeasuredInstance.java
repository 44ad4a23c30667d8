package dev.wayfield.streams;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.streams.metrics.InstanceCounters;
import dev.wayfield.streams.runtime.StableClientSupplier;
import dev.wayfield.streams.topology.BareTopology;
import dev.wayfield.streams.topology.RecordSizes;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.ThreadMetadata;

/**
 * An instance of the service or of the {@linkplain BareTopology bare topology}, with the counts
 * that a load test needs. Not part of the public API.
 */
public final class MeasuredInstance implements AutoCloseable {
  /** How many records the intakes and the planners of one stream thread have read. */
  public record Share(long intake, long planner) {}

  private final Cluster cluster;
  private final KafkaStreams streams;
  private final Runnable stop;

  private MeasuredInstance(Cluster cluster, KafkaStreams streams, Runnable stop) {
    this.cluster = cluster;
    this.streams = streams;
    this.stop = stop;
  }

  public static MeasuredInstance startService(Cluster cluster, ServiceOptions options) {
    var service = WayfieldService.start(cluster, options);
    return new MeasuredInstance(cluster, ServiceInternals.kafkaStreams(service), service::close);
  }

  /**
   * Starts the bare topology, with the settings and the clients that the service would have.
   *
   * @param like a deployment that has just answered positions; its record sizes are copied
   */
  public static MeasuredInstance startBare(Cluster cluster, ServiceOptions options, Cluster like) {
    int partitions = TopicSetup.ensure(cluster, options);
    KafkaStreams streams =
        StableClientSupplier.streams(
            BareTopology.of(cluster, partitions, RecordSizes.of(like)),
            cluster,
            partitions,
            UUID.randomUUID().toString(),
            new InstanceCounters());
    streams.start();
    var leave = CloseOptions.groupMembershipOperation(GroupMembershipOperation.LEAVE_GROUP);
    return new MeasuredInstance(cluster, streams, () -> streams.close(leave));
  }

  /**
   * False while it starts or hands over tasks.
   *
   * @throws KafkaException if it has stopped
   */
  public boolean isRunning() {
    KafkaStreams.State state = streams.state();
    if (state.hasStartedOrFinishedShuttingDown()) {
      throw new KafkaException("an instance under test has stopped; --verbose shows why");
    }
    return state == KafkaStreams.State.RUNNING;
  }

  /** One for each stream thread, counted since it got its tasks. */
  public List<Share> shares() {
    String positions = cluster.topics().agentPositions();
    String journal = InternalNames.journal(cluster);
    return threadNames().stream()
        .map(thread -> new Share(consumed(thread, positions), consumed(thread, journal)))
        .toList();
  }

  public long recordsWritten() {
    return sum("producer-topic-metrics", "record-send-total", tags -> true);
  }

  public long bytesWritten() {
    return sum("producer-topic-metrics", "byte-total", tags -> true);
  }

  /** The processor time of its stream threads and of their producers, which are named for them. */
  public long cpuNanos() {
    List<String> names = threadNames();
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getThreadInfo(threads.getAllThreadIds()))
        .filter(
            thread -> thread != null && names.stream().anyMatch(thread.getThreadName()::contains))
        .mapToLong(thread -> threads.getThreadCpuTime(thread.getThreadId()))
        .sum();
  }

  @Override
  public void close() {
    stop.run();
  }

  private List<String> threadNames() {
    return streams.metadataForLocalThreads().stream()
        .map(ThreadMetadata::threadName)
        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  private long consumed(String thread, String topic) {
    return sum(
        "stream-topic-metrics",
        "records-consumed-total",
        tags -> thread.equals(tags.get("thread-id")) && topic.equals(tags.get("topic")));
  }

  private long sum(String group, String name, Predicate<Map<String, String>> wanted) {
    return streams.metrics().values().stream()
        .filter(metric -> metric.metricName().name().equals(name))
        .filter(metric -> metric.metricName().group().equals(group))
        .filter(metric -> wanted.test(metric.metricName().tags()))
        .mapToLong(metric -> ((Number) metric.metricValue()).longValue())
        .sum();
  }
}
