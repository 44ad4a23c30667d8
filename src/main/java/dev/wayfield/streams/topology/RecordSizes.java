package dev.wayfield.streams.topology;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.TopicScanner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/**
 * The value sizes that make the four records which {@link BareTopology} writes for a position as
 * large as the service's.
 */
public record RecordSizes(int agent, int entry, int trip, int answer) {
  private static final int SAMPLED_OFFSETS = 50;

  /** Samples the latest records of a deployment that has just answered positions. */
  public static RecordSizes of(Cluster service) {
    try (var scanner = new TopicScanner(service)) {
      // Every bare record has the agent for its key.
      int key = median(scanner, service.topics().agentPositions()).serializedKeySize();

      return new RecordSizes(
          valueBytes(scanner, InternalNames.changelog(service, IntakeProcessor.NAME), key),
          valueBytes(scanner, InternalNames.journal(service), key),
          valueBytes(scanner, InternalNames.changelog(service, PlannerProcessor.NAME), key),
          valueBytes(scanner, service.topics().nextSteps(), key));
    }
  }

  private static int valueBytes(TopicScanner scanner, String topic, int keyBytes) {
    return Math.max(1, size(median(scanner, topic)) - keyBytes);
  }

  private static ConsumerRecord<?, ?> median(TopicScanner scanner, String topic) {
    List<ConsumerRecord<?, ?>> latest = new ArrayList<>();
    TopicPartition busiest =
        Collections.max(scanner.partitionsOf(topic), Comparator.comparing(scanner::end));
    long end = scanner.end(busiest);
    scanner.read(
        busiest, Math.max(scanner.start(busiest), end - SAMPLED_OFFSETS), end, latest::add);
    latest.removeIf(record -> String.valueOf(record.key()).startsWith(HandledOffsets.PREFIX));
    latest.sort(Comparator.comparingInt(RecordSizes::size));
    return latest.get(latest.size() / 2);
  }

  private static int size(ConsumerRecord<?, ?> record) {
    int size = Math.max(0, record.serializedKeySize()) + Math.max(0, record.serializedValueSize());
    for (Header header : record.headers()) {
      size += header.key().length() + header.value().length;
    }
    return size;
  }
}
