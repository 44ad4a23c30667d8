package dev.wayfield.vda5050;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.wayfield.client.Cluster;
import dev.wayfield.tools.embedded.SharedCluster;
import dev.wayfield.upgrade.Fixture;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Today's bridge takes up the vehicles and the offsets that each release's bridge stored. */
class BridgeUpgradeIT {
  @ParameterizedTest
  @MethodSource("dev.wayfield.upgrade.Fixture#afterTheFirst")
  void itTakesUpEveryVehicle(Fixture fixture) throws Exception {
    Cluster cluster = SharedCluster.withFreshPrefix();
    String topic = BridgeTopics.name(cluster);
    try (Admin admin = Admin.create(cluster.adminSettings());
        var producer =
            new KafkaProducer<>(
                cluster.producerSettings(), new StringSerializer(), new StringSerializer())) {
      admin
          .createTopics(List.of(new NewTopic(topic, Optional.of(1), Optional.empty())))
          .all()
          .get();
      for (var stored : BridgeFixture.read(fixture.bridge()).entrySet()) {
        producer.send(new ProducerRecord<>(topic, stored.getKey(), stored.getValue())).get();
      }
    }
    var site = new ModelSite(0, 0.5);

    try (var store = new BridgeStore(cluster)) {
      assertThat(store.offsets())
          .containsExactly(
              entry(new TopicPartition("wayfield.next-steps", 1), BridgeFixture.READ_OFFSET));
      site.store.putAll(store.vehicles());
    }
    site.startBridge();

    assertThat(site.conditions()).hasSize(5);
  }
}
