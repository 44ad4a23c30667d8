package dev.wayfield.tools.web.stream;

import static java.util.Objects.requireNonNull;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.EventRecord;
import dev.wayfield.kafka.Closeables;
import dev.wayfield.kafka.registry.RegistryRetry;
import io.javalin.http.InternalServerErrorResponse;
import io.javalin.http.ServiceUnavailableResponse;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread with a consumer of the answer topics. If it fails, all streams end, and their clients
 * resume.
 */
abstract class AnswerReader {
  private static final Logger LOG = LoggerFactory.getLogger(AnswerReader.class);

  final AnswerPartitions partitions;
  final AnswerFanOut fanOut;

  private final Cluster cluster;
  private final long[] firstOffsets;
  private final Thread thread;
  private final Map<AnswerTopic, Deserializer<? extends EventRecord>> deserializers =
      new EnumMap<>(AnswerTopic.class);
  private final RegistryRetry registryRetry = new RegistryRetry();

  AnswerReader(String name, Cluster cluster, AnswerLog.Extent extent, AnswerFanOut fanOut) {
    this.cluster = cluster;
    this.fanOut = fanOut;
    partitions = extent.partitions;
    firstOffsets = extent.ends;
    thread = new Thread(this::run, name);
    thread.setDaemon(true);
  }

  /** Changes the settings of its consumer. */
  void configure(Map<String, Object> settings) {}

  /** Reads a little more. */
  abstract void read(Consumer<String, byte[]> consumer) throws InterruptedException;

  final void start() {
    thread.start();
  }

  final void stop() {
    thread.interrupt();
  }

  /**
   * A record that cannot be read becomes a fault in its streams, so that it leaves no silent gap.
   */
  final byte[] decode(AnswerTopic topic, ConsumerRecord<String, byte[]> record) {
    var deserializer =
        deserializers.computeIfAbsent(
            topic, unused -> cluster.serde(topic.recordClass).deserializer());
    try {
      EventRecord answer =
          registryRetry.call(
              record.timestamp(),
              () -> deserializer.deserialize(record.topic(), record.headers(), record.value()));
      return EventStream.message(requireNonNull(answer, "it is empty"));
    } catch (InterruptException stopped) {
      throw stopped;
    } catch (RuntimeException e) {
      return EventStream.fault(
          new InternalServerErrorResponse(
              "Offset %d of %s-%d cannot be read: %s"
                  .formatted(record.offset(), record.topic(), record.partition(), e.getMessage())));
    }
  }

  /** The offset after what a poll has read, in each partition in which it moved. */
  static Map<TopicPartition, Long> endsOf(ConsumerRecords<String, byte[]> records) {
    Map<TopicPartition, Long> ends = new HashMap<>();
    // These also pass aborted records and the markers of transactions, but an interceptor may drop
    // them.
    records.nextOffsets().forEach((partition, next) -> ends.put(partition, next.offset()));
    for (TopicPartition partition : records.partitions()) {
      List<ConsumerRecord<String, byte[]>> read = records.records(partition);
      if (!read.isEmpty()) {
        ends.merge(partition, read.get(read.size() - 1).offset() + 1, Math::max);
      }
    }
    return ends;
  }

  private void run() {
    Consumer<String, byte[]> consumer = null;
    try {
      Map<String, Object> settings = cluster.consumerSettings();
      // Any other policy would jump over what has been deleted.
      settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
      configure(settings);
      consumer =
          new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer());
      consumer.assign(partitions.partitions());
      for (int slot = 0; slot < partitions.size(); slot++) {
        consumer.seek(partitions.partition(slot), firstOffsets[slot]);
      }
      while (!fanOut.hasEnded()) {
        read(consumer);
      }
    } catch (InterruptedException | InterruptException stopped) {
      LOG.debug("{} was stopped", thread.getName());
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.warn("The web server cannot read answers: {}", e.toString());
      fanOut.end(
          new ServiceUnavailableResponse("The server cannot read answers: " + e.getMessage()));
    } finally {
      // Kafka's clients do not close on an interrupted thread.
      var unused = Thread.interrupted();
      if (consumer != null) {
        Consumer<String, byte[]> open = consumer;
        Closeables.closeQuietly(
            () -> open.close(CloseOptions.timeout(Duration.ZERO)), "a consumer of answers");
      }
    }
  }
}
