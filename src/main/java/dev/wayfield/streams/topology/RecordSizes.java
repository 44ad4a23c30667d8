package dev.wayfield.streams.topology;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.deployment.TopicScanner;
import java.io.IOException;
import java.io.UncheckedIOException;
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
    try (var scan = new TopicScanner(service)) {
      // Every bare record has the agent for its key.
      int key = median(scan, service.topics().agentPositions()).serializedKeySize();

      return new RecordSizes(
          valueBytes(scan, InternalNames.changelog(service, IntakeProcessor.NAME), key),
          valueBytes(scan, InternalNames.journal(service), key),
          valueBytes(scan, InternalNames.changelog(service, PlannerProcessor.NAME), key),
          valueBytes(scan, service.topics().nextSteps(), key));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int valueBytes(TopicScanner scan, String topic, int keyBytes) throws IOException {
    return Math.max(1, size(median(scan, topic)) - keyBytes);
  }

  private static ConsumerRecord<?, ?> median(TopicScanner scan, String topic) throws IOException {
    List<ConsumerRecord<?, ?>> latest = new ArrayList<>();
    TopicPartition busiest =
        Collections.max(scan.partitionsOf(topic), Comparator.comparing(scan::end));
    long end = scan.end(busiest);
    scan.read(busiest, Math.max(scan.start(busiest), end - SAMPLED_OFFSETS), end, latest::add);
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
