package dev.wayfield.streams.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.Cluster;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.api.Test;

class FairConsumerTest {
  /** One entry can take many seconds, such as the one that works out a large fleet's lanes. */
  @Test
  void byDefaultAThreadStaysInItsGroupThroughAnEntryOfFifteenMinutes() {
    Map<String, Object> settings =
        StreamsSettings.of(Cluster.at("localhost:1", "http://localhost:1"), 1);
    FairConsumer.configureStreams(settings);

    Map<String, Object> given =
        new StreamsConfig(settings).getMainConsumerConfigs("group", "client", 1);

    assertThat(FairConsumer.withRealPollInterval(given))
        .containsEntry(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 900_000);
  }
}
