package dev.wayfield.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.Program;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.RunningService;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Relayed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The Node and Python examples. The Java one is in ArtifactIT. */
class ExamplesIT {
  /** What each example prints. */
  static final List<String> WALK =
      List.of(
          "route 0,0 1,0 2,0 3,0 3,1",
          "step to 1,0",
          "step to 2,0",
          "step to 3,0",
          "step to 3,1",
          "ARRIVED");

  private static final List<String> DETOUR =
      List.of(
          "granted 1,0 2,0 3,0",
          "cut, so it halts and resumes",
          "step to 0,1",
          "step to 0,2",
          "step to 1,2",
          "step to 2,2",
          "step to 3,2",
          "step to 3,1",
          "ARRIVED");

  @RegisterExtension static final RunningService SERVICE = new RunningService();

  @Test
  void theNodeRobotArrives() throws Exception {
    assertThat(Program.run(nodeRobot(SERVICE.cluster()))).isEqualTo(WALK);
  }

  @Test
  void thePythonRobotArrivesThoughAllItsRecordsMustBeForwarded() throws Exception {
    Cluster cluster = SERVICE.cluster();
    assertThat(Program.run(pythonRobot(cluster))).isEqualTo(WALK);
    String relay = cluster.topics().prefixed("relay");
    assertThat(Records.await(cluster, relay, Relayed.class, "python-robot", 5))
        .<Class<?>>extracting(each -> ((Relayed) each.event()).getBody().getClass())
        .startsWith(RouteRequest.class)
        .filteredOn(AgentPosition.class::equals)
        .hasSize(4);
  }

  @Test
  void theNodeMemberHandsBackACutGrantAndGoesRound() throws Exception {
    Path member = Tools.nodeModules().resolveSibling("member.js");

    assertThat(Program.run(Tools.clientOf(SERVICE.cluster(), "node", member))).isEqualTo(DETOUR);
  }

  @Test
  void thePythonMemberHandsBackACutGrantAndGoesRound() throws Exception {
    ProcessBuilder member =
        Tools.clientOf(SERVICE.cluster(), Tools.python(), "examples/python/member.py");

    assertThat(Program.run(member)).isEqualTo(DETOUR);
  }

  private static ProcessBuilder nodeRobot(Cluster cluster) {
    return Tools.clientOf(cluster, "node", Tools.nodeModules().resolveSibling("robot.js"));
  }

  static ProcessBuilder pythonRobot(Cluster cluster) {
    return Tools.clientOf(cluster, Tools.python(), "examples/python/robot.py");
  }
}
