package dev.wayfield.tools.web.stream;

import dev.wayfield.client.Cluster;
import java.time.Duration;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** Reads each new answer once, for all streams. It waits for none of them. */
final class HeadReader extends AnswerReader {
  private static final Duration POLL = Duration.ofSeconds(1);

  HeadReader(Cluster cluster, AnswerLog.Extent extent, AnswerFanOut fanOut) {
    super("wayfield-http-answers", cluster, extent, fanOut);
  }

  @Override
  void read(Consumer<String, byte[]> consumer) {
    ConsumerRecords<String, byte[]> records = consumer.poll(POLL);

    endsOf(records)
        .forEach(
            (partition, end) ->
                fanOut.onHead(
                    partitions.slotOf(partition), records.records(partition), end, this::decode));
  }
}
