package dev.wayfield.streams.topology;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.BacklogOffsets;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.TopicScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/**
 * Waits until a deployment has handled the input that is in Kafka now, so that all the journal
 * entries that it leads to are written. It goes by the offsets that the instances commit.
 */
public final class InputBarrier implements AutoCloseable {
  private static final long PAUSE_MS = 50;

  private final TopicScanner scanner;
  private final List<TopicPartition> fromClients;
  private final List<TopicPartition> relay;
  private final TopicPartition mapChanges;
  private final BacklogOffsets parkedChanges;

  /** For each partition, an offset up to which nothing is left to handle. */
  private final Map<TopicPartition, Long> handled = new HashMap<>();

  public InputBarrier(Cluster cluster, int partitions) {
    Topics topics = cluster.topics();
    mapChanges = new TopicPartition(topics.mapChanges(), 0);
    fromClients = new ArrayList<>(List.of(mapChanges));
    relay = new ArrayList<>();
    for (int partition = 0; partition < partitions; partition++) {
      fromClients.add(new TopicPartition(topics.agentPositions(), partition));
      fromClients.add(new TopicPartition(topics.routeRequests(), partition));
      fromClients.add(new TopicPartition(topics.queries(), partition));
      relay.add(new TopicPartition(InternalNames.relay(cluster), partition));
    }
    parkedChanges =
        new BacklogOffsets(
            new TopicPartition(InternalNames.changelog(cluster, KeeperProcessor.BACKLOG), 0));
    scanner = new TopicScanner(cluster);
  }

  void await() throws InterruptedException {
    Map<TopicPartition, Long> ends = ends(fromClients);
    awaitCommitted(ends);
    // A record may be relayed twice: to its agent's intake, and on to that of the agent it chases.
    awaitCommitted(ends(relay));
    awaitCommitted(ends(relay));
    while (parkedChanges.first(scanner) < ends.getOrDefault(mapChanges, 0L)) {
      Thread.sleep(PAUSE_MS);
    }
  }

  private Map<TopicPartition, Long> ends(List<TopicPartition> partitions) {
    return partitions.stream().collect(Collectors.toMap(partition -> partition, scanner::end));
  }

  private void awaitCommitted(Map<TopicPartition, Long> ends) throws InterruptedException {
    List<TopicPartition> open = new ArrayList<>(ends.keySet());
    for (long pause = PAUSE_MS; true; pause = Math.min(2 * pause, 20 * PAUSE_MS)) {
      open.removeIf(partition -> handled(partition) >= ends.getOrDefault(partition, 0L));
      if (open.isEmpty()) {
        return;
      }
      Thread.sleep(pause);
      Map<TopicPartition, Long> committed = scanner.committedByService();
      for (TopicPartition partition : open) {
        long offset = committed.getOrDefault(partition, 0L);
        long end = ends.getOrDefault(partition, 0L);
        handled.put(partition, offset > handled(partition) ? offset : nextRecord(partition, end));
      }
    }
  }

  /**
   * The offset of the next real record. The service may never commit the offsets of markers,
   * aborted records and deleted ones, so they are passed over.
   */
  private long nextRecord(TopicPartition partition, long end) {
    long[] next = {end};
    scanner.read(
        partition,
        Math.max(handled(partition), scanner.start(partition)),
        end,
        record -> {
          next[0] = record.offset();
          return false;
        });
    return next[0];
  }

  private long handled(TopicPartition partition) {
    return handled.getOrDefault(partition, 0L);
  }

  @Override
  public void close() {
    scanner.close();
  }
}
