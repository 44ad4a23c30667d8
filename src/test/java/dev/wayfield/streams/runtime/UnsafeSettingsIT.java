package dev.wayfield.streams.runtime;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.change;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.deployment.TopicScanner;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.SharedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each setting of Kafka's either works or is refused before anything is created. */
class UnsafeSettingsIT {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "group.protocol=streams",
        "group.protocol=STREAMS",
        "consumer.group.protocol=streams",
        "main.consumer.group.protocol=streams",
        "main.consumer.group.protocol=consumer",
        "restore.consumer.group.protocol=streams",
        "main.consumer.isolation.level=read_uncommitted",
        "restore.consumer.isolation.level=read_uncommitted",
        "main.consumer.enable.auto.commit=true",
        "max.request.size=500000",
        "producer.buffer.memory=65536",
        "partitioner.ignore.keys=true",
        "producer.partitioner.class=org.apache.kafka.clients.producer.RoundRobinPartitioner",
        "processing.exception.handler=org.apache.kafka.streams.errors.LogAndContinueProcessingExceptionHandler",
        "errors.dead.letter.queue.topic.name=failed"
      })
  void isRefusedByName(String setting, @TempDir Path state) {
    String[] nameAndValue = setting.split("=", 2);
    Cluster cluster =
        SharedCluster.withFreshPrefix()
            .withSettings(Map.of(nameAndValue[0], nameAndValue[1], "state.dir", state.toString()));

    assertThatThrownBy(() -> WayfieldService.start(cluster, ServiceOptions.DEFAULTS).close())
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith("the service cannot run with " + setting + ": ");
    try (var scanner = new TopicScanner(SharedCluster.withFreshPrefix())) {
      assertThat(scanner.partitionsOf(cluster.topics().mapChanges())).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"exactly_once_v2", "at_least_once "})
  @Timeout(180)
  void otherUnusualSettingsWork(String guarantee, @TempDir Path state) {
    Cluster cluster =
        SharedCluster.withFreshPrefix()
            .withSettings(
                Map.of(
                    "processing.guarantee", guarantee,
                    "group.protocol", "classic",
                    "producer.transactional.id", "of-another-program",
                    "enable.transactional.statestores", guarantee.startsWith("exactly"),
                    "auto.offset.reset", "latest",
                    "compression.type", "gzip",
                    "state.dir", state.toString()));
    try (var service = WayfieldService.start(cluster, ServiceOptions.DEFAULTS.withPartitions(1));
        var client = WayfieldClient.connect(cluster)) {
      var status = client.sendChange(change("'map':'m'," + RING));
      var path = client.route("a", "m", at(0, 0), at(3, 0));
      await().atMost(Duration.ofMinutes(2)).until(() -> path.isDone() || service.hasFailed());

      assertThat(service.hasFailed()).isFalse();
      assertThat(status.join().getAccepted()).isTrue();
      assertThat(path.join().getCost()).isEqualTo(3);
    }
  }
}
