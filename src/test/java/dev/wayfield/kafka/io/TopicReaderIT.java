package dev.wayfield.kafka.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.tools.embedded.EmbeddedCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.junit.jupiter.api.Test;

class TopicReaderIT {
  /** As if each read were interrupted while it waited for the registry. */
  private static <T extends EventRecord> Serde<T> interrupted(Class<T> type) {
    return Serdes.serdeFrom(
        (topic, value) -> new byte[0],
        (topic, bytes) -> {
          throw new InterruptException(type.getSimpleName());
        });
  }

  @Test
  void skipsNoRecordForAnInterrupt() throws Exception {
    try (var embedded = EmbeddedCluster.start();
        var admin = Admin.create(embedded.cluster().adminSettings());
        var sender = EventClients.sender(embedded.cluster())) {
      String topic = embedded.cluster().topics().agentPositions();
      admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
      sender.send(Positions.of("r1", null, null, 7L, true)).get();

      try (var reader =
          new TopicReader(
              embedded.cluster().consumerSettings(),
              TopicReaderIT::interrupted,
              Map.of(topic, AgentPosition.class),
              TopicReader.Start.BEGINNING)) {
        assertThatThrownBy(() -> reader.poll(Duration.ofMinutes(1)))
            .isInstanceOf(InterruptException.class);
        assertThat(Thread.interrupted()).isTrue();
      }
    }
  }
}
