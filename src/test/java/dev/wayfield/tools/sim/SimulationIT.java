package dev.wayfield.tools.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.client.RunningService;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Status;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class SimulationIT {
  private static final int AGENTS = 20;

  @RegisterExtension static final RunningService SERVICE = new RunningService();

  @ParameterizedTest
  @CsvSource({
    "WAREHOUSE,WAREHOUSE,24",
    "CHASE,ROOMS,25",
    "TRAFFIC,TOWN,8",
    "WAREHOUSE,PLAZA,40",
    "BUILDING,BUILDING,25"
  })
  void agentsArriveAndNeverLeaveTheOpenGround(
      SimulationScenario scenario, MapGenerator generator, int side) throws Exception {
    SimulationReport report = untilAllHaveArrived(scenario, generator, side, 0, false);

    assertThat(report.statuses().keySet())
        .contains(Status.OK, Status.ARRIVED)
        .isSubsetOf(Status.OK, Status.ARRIVED, Status.WAITING, Status.CANCELLED);
    if (generator == MapGenerator.WAREHOUSE) {
      assertThat(report.collisions().orElseThrow()).isPositive();
    }
  }

  @ParameterizedTest
  @CsvSource({"WAREHOUSE,WAREHOUSE,24,0.3", "TRAFFIC,TOWN,8,5", "WAREHOUSE,PLAZA,40,0.2"})
  void noisyAgentsArrive(
      SimulationScenario scenario, MapGenerator generator, int side, double noise)
      throws Exception {
    SimulationReport report = untilAllHaveArrived(scenario, generator, side, noise, false);

    assertThat(report.statuses().get(Status.OK)).isGreaterThan(report.nextSteps() / 2);
    assertThat(report.statuses()).doesNotContainKeys(Status.INVALID, Status.FAILED);
  }

  @ParameterizedTest
  @CsvSource({
    "WAREHOUSE,WAREHOUSE,24,0",
    "WAREHOUSE,WAREHOUSE,32,0.05",
    "TRAFFIC,TOWN,12,0",
    "BUILDING,BUILDING,25,0"
  })
  void membersArriveWithNoCollision(
      SimulationScenario scenario, MapGenerator generator, int side, double noise)
      throws Exception {
    SimulationReport report = untilAllHaveArrived(scenario, generator, side, noise, true);

    assertThat(report.collisions()).hasValue(0);
    assertThat(report.statuses()).doesNotContainKeys(Status.INVALID, Status.FAILED);
  }

  private static SimulationReport untilAllHaveArrived(
      SimulationScenario scenario,
      MapGenerator generator,
      int side,
      double noise,
      boolean coordinated)
      throws Exception {
    String name = generator + "-" + noise + "-" + coordinated;
    MapDefinition definition = generator.generate(side, side, 1);
    var settings =
        new Simulation.Settings(scenario, AGENTS, 1, 100, noise, name + "-", false, coordinated);
    try (var client = WayfieldClient.connect(SERVICE.cluster())) {
      assertThat(client.sendMap(name, definition).get().getAccepted()).isTrue();
      return new Simulation(client, name, new LiveMap(Layouts.of(definition)), settings)
          .run(soFar -> soFar.arrivals() >= AGENTS, news -> {});
    }
  }
}
