package dev.wayfield.cli.routes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.SharedData;
import dev.wayfield.cli.Cli;
import org.junit.jupiter.api.Test;

class ScenIT {
  @Test
  void everyRowMatchesThroughKafka() {
    var result =
        Cli.run(
            "scen",
            SharedData.path("movingai/den520d.map"),
            SharedData.path("movingai/den520d.map.scen"),
            "--kafka");
    assertThat(result.out()).as(result.err()).startsWith("888 queries: 888 optimal\n");
    assertThat(result.status()).isZero();
  }
}
