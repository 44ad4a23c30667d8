package dev.wayfield.tools.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.kafka.io.TopicReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedClusterIT {
  @Test
  void recordsAndSchemaIdsSurviveARestartOnOtherPorts(@TempDir Path folder) throws Exception {
    Path data = folder.resolve("my data");
    String topic = "wayfield.agent-positions";
    var position = Positions.of("r1", null, null, 7L, true);
    Path scratch;
    try (var first = EmbeddedCluster.start(0, 0, data);
        var admin = Admin.create(first.cluster().adminSettings());
        var sender = EventClients.sender(first.cluster())) {
      admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
      sender.send(position).get();
      scratch = first.scratchDirectory();
      assertThatThrownBy(() -> EmbeddedCluster.start(0, 0, data))
          .hasMessageContaining("Another Wayfield is using");
    }
    assertThat(scratch).doesNotExist();

    try (var second = EmbeddedCluster.start(0, 0, data);
        var reader =
            EventClients.reader(
                second.cluster(),
                Map.of(topic, AgentPosition.class),
                TopicReader.Start.BEGINNING)) {
      List<EventRecord> read = new ArrayList<>();
      await()
          .atMost(Duration.ofSeconds(60))
          .until(
              () -> {
                reader.poll(Duration.ofMillis(100)).forEach(found -> read.add(found.event()));
                return reader.atEnd();
              });
      assertThat(read).containsExactly(position);
    }
  }

  @Test
  void aPortInUseIsNamedInOneSentence() throws Exception {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      int port = taken.getLocalPort();
      assertThatThrownBy(() -> EmbeddedCluster.start(port, 0, null))
          .isInstanceOf(StartException.class)
          .hasMessageStartingWith("The Kafka broker cannot listen on port " + port);
      assertThatThrownBy(() -> EmbeddedCluster.start(0, port, null))
          .isInstanceOf(StartException.class)
          .hasMessageStartingWith("The schema registry cannot listen on port " + port);
    }
  }

  @Test
  void aFileIsNoDataFolder(@TempDir Path folder) throws Exception {
    Path file = Files.createFile(folder.resolve("notes.txt"));
    assertThatThrownBy(() -> EmbeddedCluster.start(0, 0, file))
        .isInstanceOf(StartException.class)
        .hasMessageContaining("notes.txt");
  }
}
