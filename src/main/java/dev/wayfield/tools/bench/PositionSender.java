package dev.wayfield.tools.bench;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.AgentPosition;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Sends a fleet's positions in order. One thread at a time sends; any may ask for the count. */
final class PositionSender implements AutoCloseable {
  private final RoundRobinAgents agents;
  private final String topic;
  private final Producer<String, AgentPosition> producer;
  private final AtomicLong sent = new AtomicLong();
  private final Callback onWritten;
  private volatile @Nullable Exception failure;
  private long time;

  PositionSender(Cluster cluster, RoundRobinAgents agents) {
    this.agents = agents;
    topic = cluster.topics().agentPositions();
    Map<String, Object> settings = cluster.producerSettings();
    settings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 64 << 10);
    producer =
        new KafkaProducer<>(
            settings, new StringSerializer(), cluster.serde(AgentPosition.class).serializer());
    onWritten =
        (place, fault) -> {
          if (fault != null) {
            failure = fault;
          }
        };
  }

  void sendNext() {
    // A position older than the agent's last would be dropped, and clocks can step back.
    time = Math.max(time, System.currentTimeMillis());
    AgentPosition position = agents.position(sent.getAndIncrement(), time);
    var unused =
        producer.send(
            new ProducerRecord<>(topic, null, time, position.getAgent(), position), onWritten);
  }

  /**
   * How many positions have been sent.
   *
   * @throws KafkaException if Kafka did not take one
   */
  long count() {
    Exception fault = failure;
    if (fault != null) {
      throw new KafkaException("a position could not be sent: " + fault.getMessage(), fault);
    }
    return sent.get();
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
  }
}
