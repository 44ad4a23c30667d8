package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.cli.Cli;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.FleetMember;
import dev.wayfield.client.Trip;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Enlisted;
import dev.wayfield.events.internal.HandedOver;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.RecordedStep;
import dev.wayfield.faults.HoldChecker;
import dev.wayfield.replay.recording.Recording;
import dev.wayfield.tools.embedded.SharedCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Members of the Java client, on a deployment with several planners. */
@Timeout(180)
class FleetIT {
  private static final int PARTITIONS = 4;
  private static final int ROBOTS = 4;

  /** Robot n goes from n to n + this. */
  private static final int DISTANCE = 6;

  @TempDir Path folder;

  @ParameterizedTest(name = "by map: {0}")
  @ValueSource(booleans = {false, true})
  void robotsJoinOnTheirWayAndQueueAcrossARestart(boolean byMap) throws IOException {
    var options = ServiceOptions.DEFAULTS.withPartitions(PARTITIONS).withPartitionByMap(byMap);
    try (var site = new TestDeployment(options);
        var client = WayfieldClient.connect(site.cluster)) {
      WayfieldService first = site.start(folder);
      site.apply(
          change(
              "'map':'m','define':{'grid':{'moves':'FOUR','rows':['%s']}}",
              ".".repeat(ROBOTS + DISTANCE)));
      for (int n = 0; n < ROBOTS; n++) {
        site.send(
            request(
                "'agent':'r%d','id':'t%<d','map':'m','from':{'x':%<d,'y':0},'to':{'x':%d,'y':0},'follow':true,'lookahead':2",
                n, n + DISTANCE));
      }
      IntStream.range(0, ROBOTS)
          .forEach(n -> assertThat(site.step("t" + n, 1).getGrant()).isFalse());

      // Each joins once the one ahead holds its place, and the first does not move yet.
      List<FleetMember> robots = new ArrayList<>();
      for (int n = ROBOTS - 1; n >= 0; n--) {
        robots.add(
            client.join(
                "r" + n, "m", at(n), n == ROBOTS - 1 ? (member, grant) -> {} : FleetIT::drive));
        assertThat(site.step("t" + n, 2).getGrant()).isTrue();
      }
      site.first(NextStep.class, step -> "r1".equals(step.getWaitingFor()));
      site.first(NextStep.class, step -> step.getGrant() && step.getNext() != null);

      first.close();
      site.start(folder);
      site.waitUntil(
          () -> {
            drive(robots.get(0), null);
            return site.seen(NextStep.class, step -> step.getStatus() == Status.ARRIVED).size()
                == ROBOTS;
          });

      assertThat(HoldChecker.check(site.cluster, "m").steps()).isEqualTo(ROBOTS * DISTANCE);
      Path recording = folder.resolve("run.avro");
      assertThat(Cli.run((Object[]) Cli.on(site.cluster, "record", "-o", recording)).status())
          .isZero();
      assertThat(Cli.run("replay", recording, "--verify").out()).startsWith("No difference");
      assertThat(Cli.run("explain", recording, "--agent", "r0").out())
          .containsSubsequence(
              "joins the fleet",
              "coordinated from here on",
              " s at (0,0) for 'r1' at (1,0)",
              "ARRIVED at (6,0)");
      assertThat(plannersOf(recording, HandedOver.class)).hasSize(1);
      assertThat(plannersOf(recording, Enlisted.class).size() == 1)
          .as("whether one planner had all the trips")
          .isEqualTo(byMap);
    }
  }

  @Test
  void anIdleMemberGivesWayToATripWithATag() throws Exception {
    try (var site = new TestDeployment(ServiceOptions.DEFAULTS.withPartitions(1));
        var client = WayfieldClient.connect(site.cluster)) {
      site.start(folder);
      site.apply(change("'map':'m','define':{'grid':{'moves':'FOUR','rows':['.....','@@.@@']}}"));
      client.join("idle", "m", at(2), FleetIT::drive);
      site.first(NextStep.class, NextStep::getGrant);

      Trip trip =
          client
              .join("busy", "m", at(0), FleetIT::drive)
              .follow(request("'agent':'busy','tag':'mine','to':{'x':4,'y':0}"));

      assertThat(trip.ended().get(1, TimeUnit.MINUTES)).isEqualTo(Status.ARRIVED);
      assertThat(
              site.first(
                      NextStep.class,
                      step -> step.getAgent().equals("idle") && step.getNext() != null)
                  .getRequest())
          .isNull();
    }
  }

  @Test
  void atLeastOnceGrantsNothing() throws Exception {
    Cluster cluster =
        SharedCluster.withFreshPrefix()
            .withSettings(Map.of("processing.guarantee", "at_least_once"));
    try (var site =
            new TestDeployment(cluster, ServiceOptions.DEFAULTS.withPartitions(PARTITIONS));
        var client = WayfieldClient.connect(cluster)) {
      site.start(folder);
      site.apply(change("'map':'m','define':{'grid':{'rows':['...']}}"));
      FleetMember robot = client.join("r", "m", at(0), (member, grant) -> {});

      assertThat(robot.goTo(at(2)).ended().get()).isEqualTo(Status.INVALID);
      assertThat(robot.takeStep()).isEmpty();
      assertThat(
              site.first(NextStep.class, step -> step.getStatus() == Status.INVALID).getMessage())
          .contains("at-least-once");
    }
  }

  private static void drive(FleetMember member, NextStep grant) {
    member.takeStep().ifPresent(member::reached);
  }

  private static Place at(int x) {
    return Places.at((double) x, 0.0);
  }

  private static Set<Integer> plannersOf(Path file, Class<?> entry) throws IOException {
    try (var recording = Recording.open(file)) {
      return StreamSupport.stream(recording.steps().spliterator(), false)
          .filter(step -> entry.isInstance(step.getEntry().getBody()))
          .map(RecordedStep::getPartition)
          .collect(Collectors.toSet());
    }
  }
}
