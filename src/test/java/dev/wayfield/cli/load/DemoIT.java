package dev.wayfield.cli.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.cli.ServerProcess;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
  @Test
  void closesAnAisleAndWhenStoppedReportsAndLeavesNothing(@TempDir Path temporary)
      throws Exception {
    try (var demo = ServerProcess.start(temporary, "demo", "--seconds=600")) {
      await()
          .atMost(Duration.ofMinutes(2))
          .untilAsserted(
              () ->
                  assertThat(demo.output())
                      .containsPattern("Closed the aisle .*: [1-9]\\d* of 300 agents"));
      URI frame =
          URI.create(
              demo.output().replaceAll("(?s).*Viewer +(\\S+).*", "$1api/frame?map=warehouse"));
      await()
          .atMost(Duration.ofMinutes(2))
          .untilAsserted(
              () -> {
                JsonNode seen = new ObjectMapper().readTree(IOUtils.toByteArray(frame));
                assertThat(seen.at("/crowd/rows")).hasSize(300);
                assertThat(seen.at("/cache/tables").asInt()).isPositive();
              });
      demo.terminate();
      assertThat(demo.output())
          .contains("300 coordinated agents", "collisions  0\n", "from distance tables")
          .doesNotContain("Exception", "WARN");
    }
    assertThat(temporary).isEmptyDirectory();
  }
}
