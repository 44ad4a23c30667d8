package dev.wayfield.local;

import static dev.wayfield.local.LocalEvents.closure;
import static dev.wayfield.local.LocalEvents.grid;
import static dev.wayfield.local.LocalEvents.onRing;
import static dev.wayfield.local.LocalEvents.request;
import static dev.wayfield.local.LocalPlanner.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.wayfield.cli.Cli;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Part;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class LocalPlannerTest {
  private final LocalPlanner planner = onRing();

  @Test
  void anAnswerThatIsReturnedIsNotAlsoKept() {
    FullPath path = planner.route("m", at(0, 0), at(3, 0));
    assertThat(path.getPath()).containsExactly(at(0, 0), at(1, 0), at(2, 0), at(3, 0));
    assertThat(planner.edit("m", closure("spill", 2, 0).build()).getVersion()).isEqualTo(2);
    assertThat(planner.route("m", at(0, 0), at(3, 0)).getCost()).isEqualTo(7);
    assertThat(planner.poll().all()).isEmpty();
  }

  @Test
  void noRouteIsAnAnswer() {
    assertThat(planner.route("m", at(0, 0), at(1, 1)).getStatus()).isEqualTo(Status.BLOCKED_GOAL);
    assertThat(planner.route("n", at(0, 0), at(1, 0)).getStatus()).isEqualTo(Status.UNKNOWN_MAP);
    FullPath invalid = planner.route(request("a", at(0, 0), at(3, 0)).setRadius(-1).build());
    assertThat(invalid.getStatus()).isEqualTo(Status.INVALID);
    assertThat(invalid.getMessage()).contains("radius");
  }

  @Test
  void aRouteLeavesTheAgentsTripAndItsAnswersAlone() {
    planner.follow(request("a", at(0, 0), at(3, 0)).build());
    assertThat(planner.route(request("a", at(0, 0), at(0, 2)).setFollow(true).build()).getCost())
        .isEqualTo(2);
    planner.sendPosition("a", "m", at(1, 0));
    assertThat(planner.poll().nextSteps()).map(NextStep::getCost).containsExactly(3.0, 2.0);
  }

  @Test
  void aRouteThatWouldWaitThrowsAndIsNeverAnswered() {
    assertRefused(() -> planner.route(request("a", null, at(3, 0)).build()), "wait for a position");
    assertRefused(() -> planner.route(request("b", null, at(3, 0)).build()), "wait for a position");
    planner.sendPosition("a", "m", at(1, 0));
    assertThat(planner.route(request("a", null, at(3, 0)).build()).getCost()).isEqualTo(2);
    planner.advance(Duration.ofMinutes(1));
    assertThat(planner.poll().all()).isEmpty();
  }

  @Test
  void aMatrixHasTheCostsOfTheRoutesOnTheLiveMap() {
    planner.edit("m", closure("spill", 2, 0).build());
    QueryAnswer matrix =
        planner.matrix("m", List.of(at(0, 0), at(3, 2)), List.of(at(3, 0), at(1, 1), at(1, 0)));
    assertThat(matrix.getCosts())
        .containsExactly(Arrays.asList(7.0, null, 1.0), Arrays.asList(2.0, null, 6.0));
    assertThat(planner.poll().all()).isEmpty();
  }

  @Test
  void aQueryIsAnsweredAtOnceOrThroughPoll() {
    Query.Builder reach =
        Query.newBuilder().setMap("m").setId("near").setSources(List.of(at(0, 0))).setWithin(2.0);
    assertThat(planner.query(reach.build()).getReach().getCount()).isEqualTo(5);

    Query later = reach.setMinMapVersion(2).build();
    assertRefused(() -> planner.query(later), "wait for a map version");
    planner.send(later);
    planner.edit("m", closure("spill", 2, 0).build());
    assertThat(planner.poll().queryAnswers())
        .map(QueryAnswer::getRequest, answer -> answer.getReach().getCount())
        .containsExactly(tuple("near", 4));
  }

  @Test
  void aClosureAndItsExpiryArePushedToATrip() {
    planner.follow(request("a", at(0, 0), at(3, 0)).build());
    planner.edit("m", closure("spill", 2, 0).setTtlMs(1000).build());
    assertThat(planner.poll().fullPaths())
        .map(FullPath::getCause, FullPath::getCost)
        .containsExactly(tuple(Cause.REQUEST, 3.0), tuple(Cause.MAP_CHANGE, 7.0));

    planner.advanceTo(999);
    assertThat(planner.poll().all()).isEmpty();
    planner.advance(Duration.ofMillis(1));
    Answers answers = planner.poll();
    assertThat(answers.mapStatuses()).map(MapStatus::getChange).containsExactly("expiry:spill");
    assertThat(answers.nextSteps()).map(NextStep::getCost).containsExactly(3.0);
  }

  @Test
  void aTripCanBeCancelledAndAnAgentRemoved() {
    planner.sendPosition("a", "m", at(0, 0));
    planner.follow(request("a", null, at(3, 0)).build());
    planner.cancelTrip("a");
    planner.removeAgent("a");
    planner.follow(request("a", null, at(3, 0)).build());
    assertThat(planner.poll().nextSteps())
        .map(NextStep::getStatus)
        .containsExactly(Status.OK, Status.CANCELLED, Status.WAITING);
  }

  @Test
  void sentEventsGetTheAnswersOfThePlanCommand() throws IOException {
    Path events = Path.of("docs/examples/incident.jsonl");
    LocalPlanner fresh = LocalPlanner.create();
    for (String line : Files.readAllLines(events)) {
      EventRecord event = EventJson.parse(line);
      if (event.get("time") instanceof Long time) {
        fresh.advanceTo(time);
      }
      fresh.send(event);
    }
    assertThat(fresh.poll().all())
        .map(EventJson::format)
        .hasSizeGreaterThan(20)
        .isEqualTo(Cli.run("plan", events).out().lines().toList());
  }

  @Test
  void twoMembersOfAFleetPassEachOtherInACorridorWithABay() {
    planner.loadMap("m", grid(".......", "@@@.@@@"));
    Map<String, Place> places = new HashMap<>(Map.of("a", at(0, 0), "b", at(6, 0)));
    planner.follow(request("a", at(0, 0), at(6, 0)).setCoordinated(true).build());
    planner.follow(request("b", at(6, 0), at(0, 0)).setCoordinated(true).build());
    for (int tick = 0; tick < 50; tick++) {
      Map<String, NextStep> grants = new TreeMap<>();
      planner.poll().nextSteps().forEach(step -> grants.put(step.getAgent(), step));
      grants.forEach(
          (agent, grant) -> {
            if (grant.getGrant() && grant.getNext() != null) {
              assertThat(places).doesNotContainValue(grant.getNext());
              places.put(agent, grant.getNext());
              planner.sendPosition(agent, "m", grant.getNext());
            }
          });
      planner.advance(Duration.ofMillis(100));
    }
    assertThat(places).isEqualTo(Map.of("a", at(6, 0), "b", at(0, 0)));
  }

  @Test
  void eventsAndAnswersMayBeChangedAfterwards() {
    Place reused = at(0, 0);
    planner.sendPosition("a", "m", reused);
    reused.setY(2.0);
    RouteRequest trip = request("a", null, at(3, 0)).build();
    planner.follow(trip);
    assertThat(trip.getFollow()).isFalse();
    trip.getTo().setX(1.0);

    NextStep first = planner.poll().nextSteps().get(0);
    assertThat(first.getCost()).isEqualTo(3);
    first.getFrom().setY(2.0);
    first.getTo().setY(2.0);
    Edit spill = closure("spill", 2, 0).build();
    planner.edit("m", spill);
    assertThat(planner.poll().nextSteps())
        .map(NextStep::getFrom, NextStep::getTo, NextStep::getCost)
        .containsExactly(tuple(at(0, 0), at(3, 0), 7.0));

    // A new definition lays the overlay again, from the edit that the planner has kept.
    spill.getArea().getPlaces().get(0).setY(2.0);
    planner.loadMap("m", grid("....", ".@@.", "...."));
    assertThat(planner.route("m", at(0, 0), at(3, 0)).getCost()).isEqualTo(7);
  }

  @Test
  void aBadEventIsRefusedInWordsAndChangesNothing() {
    assertRefused(
        () -> planner.sendPosition("a", "m", at(Double.NaN, 0)),
        "the position of 'a' is refused: the position has a coordinate that is not a finite number");
    assertRefused(() -> planner.sendPosition("a", "m", new Place()), "'at' needs x and y");
    assertRefused(
        () -> planner.follow(request("", at(0, 0), at(3, 0)).build()),
        "the request is refused: the record names no agent");
    assertRefused(() -> planner.send(new AgentPosition()), "AgentPosition.agent is required");
    assertRefused(() -> planner.edit("m", (Edit) null), "MapChange.edits holds a null");
    assertRefused(
        () -> planner.edit("m", closure("spill", 2, 0).build(), closure("far", 9, 9).build()),
        "the change to 'm' is refused");
    assertRefused(
        () -> planner.send(MapChange.newBuilder().setMap("n").setRemove(true).build()),
        "the change to 'n' is refused");
    assertRefused(
        () ->
            planner.send(
                MapChange.newBuilder()
                    .setMap("m")
                    .setId("c")
                    .setPart(new Part(0, 2, ByteBuffer.allocate(1)))
                    .build()),
        "send the change whole");
    assertRefused(
        () -> planner.send(planner.route("m", at(0, 0), at(3, 0))), "FullPath is an answer");
    assertRefused(
        () -> planner.follow(RouteRequest.newBuilder().setAgent("a").setCancel(true).build()),
        "call cancelTrip");
    assertRefused(
        () -> planner.follow(request("a", at(0, 0), at(3, 0)).setTime(5L).build()),
        "its time, 5, is later than the planner's clock, 0");

    assertThat(planner.route("m", at(0, 0), at(3, 0)).getCost()).isEqualTo(3);
    assertThat(planner.poll().all()).isEmpty();
  }

  @Test
  void theClockKeepsFractionsOfAMillisecondAndNeverRunsBack() {
    for (int frame = 0; frame < 600; frame++) {
      planner.advance(Duration.ofNanos(16_666_667));
    }
    assertThat(planner.time()).isEqualTo(10_000);
    planner.advanceTo(5);
    assertRefused(() -> planner.advance(Duration.ofMillis(-1)), "it runs forward");
    assertRefused(() -> planner.advanceTo(Long.MAX_VALUE), "up to the year 9999");
    assertThat(planner.time()).isEqualTo(10_000);
  }

  @Test
  void withNoTableBudgetANamedGoalIsSearchedFor() {
    assertThat(sourceOfARouteToAGoal(LocalOptions.DEFAULTS)).isEqualTo(Source.TABLE);
    assertThat(sourceOfARouteToAGoal(LocalOptions.DEFAULTS.withTableBudgetBytes(0)))
        .isEqualTo(Source.SEARCH);
  }

  @Test
  void callsFromManyThreadsLoseNoAnswer() {
    List<NextStep> steps = Collections.synchronizedList(new ArrayList<>());
    CompletableFuture<?>[] threads =
        IntStream.range(0, 4)
            .mapToObj(
                i ->
                    CompletableFuture.runAsync(
                        () -> {
                          planner.follow(request("a" + i, at(0, 0), at(3, 0)).build());
                          for (int move = 0; move < 500; move++) {
                            planner.sendPosition("a" + i, "m", at(move % 2, 0));
                            assertThat(planner.route("m", at(0, 2), at(i, 2)).getCost())
                                .isEqualTo(i);
                            steps.addAll(planner.poll().nextSteps());
                          }
                        },
                        task -> new Thread(task).start()))
            .toArray(CompletableFuture<?>[]::new);
    CompletableFuture.allOf(threads).join();
    assertThat(steps)
        .map(step -> step.getAgent() + " " + step.getSeq())
        .hasSize(4 * 501)
        .doesNotHaveDuplicates();
  }

  @Test
  void aClosedPlannerTakesNoEventsButGivesItsLastAnswers() {
    planner.follow(request("a", at(0, 0), at(3, 0)).build());
    planner.close();
    assertThatThrownBy(() -> planner.cancelTrip("a"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessage("the planner is closed");
    assertThat(planner.poll().nextSteps()).hasSize(1);
  }

  private static Source sourceOfARouteToAGoal(LocalOptions options) {
    LocalPlanner planner = LocalPlanner.create(options);
    planner.loadMap("m", grid("...."));
    planner.edit("m", closure("exit", 3, 0).setOp(Op.GOAL).build());
    return planner.route(request("a", at(0, 0), null).setGoal("exit").build()).getSource();
  }

  private static void assertRefused(ThrowingCallable call, String reason) {
    assertThatThrownBy(call)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }
}
