package dev.wayfield.tools.web.page;

import static dev.wayfield.engine.JsonEvents.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Cause;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AgentTrackerTest {
  private static final long NOW = 1_000_000;

  private final AgentTracker agents = new AgentTracker();

  @Test
  void aCursorGetsOnlyTheAgentsThatChanged() {
    move("a", "m", 0, NOW);
    move("b", "m", 0, NOW);
    move("elsewhere", "n", 0, NOW);
    AgentTracker.Update first = agents.since("", "m", NOW);
    move("b", "m", 1, NOW);
    AgentTracker.Update second = agents.since(first.cursor(), "m", NOW);

    assertThat(first.whole()).isTrue();
    assertThat(first.rows()).extracting(AgentView.Row::name).containsExactly("a", "b");
    assertThat(second.whole()).isFalse();
    assertThat(second.rows())
        .containsExactly(new AgentView.Row("b", 1.0, 0.0, null, "idle", 0, null, null));
  }

  @Test
  void aCursorFromBeforeADepartureOrFromAnotherFleetGetsEveryone() {
    move("a", "m", 0, NOW);
    move("b", "m", 0, NOW);
    String cursor = agents.since("", "m", NOW).cursor();
    assertThat(new AgentTracker().since(cursor, "m", NOW).whole()).isTrue();

    agents.apply(Positions.of("b", null, null, null, true), NOW);
    AgentTracker.Update news = agents.since(cursor, "m", NOW);
    assertThat(news.whole()).isTrue();
    assertThat(news.rows()).extracting(AgentView.Row::name).containsExactly("a");
  }

  @Test
  void passesOverPositionsThatTheServiceDrops() {
    move("a", "m", 1, NOW);
    move("a", "m", 2, NOW - 1);
    move("a", "m", 3, NOW + 61_000);
    move(" ", "m", 4, NOW);
    assertThat(agents.since("", "m", NOW).rows()).extracting(AgentView.Row::x).containsExactly(1.0);
  }

  @Test
  void forgetsTheQuietestAgentsPastItsLimit() {
    for (int i = 0; i < AgentTracker.MAX_AGENTS + 2; i++) {
      move("a" + i, "m", 0, NOW);
    }
    assertThat(agents.since("", "m", NOW).rows()).hasSize(AgentTracker.MAX_AGENTS);
    assertThat(agents.detail("a1")).isNull();
    assertThat(agents.detail("a2")).isNotNull();
  }

  @Test
  void dropsTheOldestRoutesPastItsBudget() {
    var trails = new RoutePolylines<String>(4);
    List<PlaceView> corners =
        Collections.nCopies(2, new PlaceView(0.0, 0.0, null, null, null, null));
    List.of("a", "b", "a", "c").forEach(agent -> trails.put(agent, corners));
    assertThat(List.of("a", "b", "c"))
        .map(agent -> trails.get(agent).size())
        .containsExactly(2, 0, 2);
  }

  @Test
  void keepsOnlyTheCornersOfARouteEvenWhereItDoublesBack() {
    var path = List.of(at(0, 0), at(1, 0), at(2, 0), at(1, 0), at(2, 1), at(3, 2));
    assertThat(RoutePolylines.corners(path))
        .extracting(PlaceView::x)
        .containsExactly(0.0, 2.0, 1.0, 3.0);
  }

  @Test
  void tellsTheSameStoryHoweverTheTwoTopicsInterleave() {
    List<Cause> causes =
        List.of(
            Cause.REQUEST,
            Cause.POSITION,
            Cause.POSITION,
            Cause.MAP_CHANGE,
            Cause.POSITION,
            Cause.POSITION,
            Cause.POSITION);
    for (long seed = 0; seed < 50; seed++) {
      Deque<EventRecord> steps = new ArrayDeque<>();
      Deque<EventRecord> paths = new ArrayDeque<>();
      for (int i = 0; i < causes.size(); i++) {
        steps.add(step("q", i + 1, causes.get(i), Status.OK).build());
        if (causes.get(i) != Cause.POSITION) {
          paths.add(path("q", i + 1, causes.get(i), Status.OK));
        }
      }
      var mixed = new AgentTracker();
      mixed.countFrom(NOW - 1000);
      var random = new Random(seed);
      while (!steps.isEmpty() || !paths.isEmpty()) {
        boolean step = paths.isEmpty() || (!steps.isEmpty() && random.nextInt(3) > 0);
        mixed.apply((step ? steps : paths).remove(), NOW);
      }
      assertThat(mixed.detail("a").answers())
          .as("seed " + seed)
          .map(line -> line.answer().cause() + " " + line.repeats())
          .containsExactly("POSITION 3", "MAP_CHANGE 1", "POSITION 2", "REQUEST 1");
      assertThat(mixed.figures(NOW + 1000).answersPerSecond()).as("seed " + seed).isEqualTo(7);
    }
  }

  @Test
  void theEndOfAReplacedTripDoesNotHideTheNewOne() {
    agents.apply(path("old", 1, Cause.REQUEST, Status.OK), NOW);
    agents.apply(path("new", 1, Cause.REQUEST, Status.OK), NOW + 1);
    agents.apply(path("old", 2, Cause.REQUEST, Status.CANCELLED), NOW + 2);
    assertThat(agents.detail("a").activity()).isEqualTo("moving");
    assertThat(agents.detail("a").path()).hasSize(2);
  }

  @Test
  void requestsWithNoIdAreToldApart() {
    for (Status status : List.of(Status.OK, Status.UNREACHABLE)) {
      agents.apply(path(null, 1, Cause.REQUEST, status), NOW);
      agents.apply(step(null, 1, Cause.REQUEST, status).build(), NOW);
    }
    assertThat(agents.detail("a").oneOffs())
        .map(oneOff -> oneOff.answer().status())
        .containsExactly(Status.UNREACHABLE, Status.OK);
  }

  @Test
  void figuresCoverTheLastFiveWholeSeconds() {
    agents.countFrom(NOW - 60_000);
    for (int i = 0; i < 100; i++) {
      long time = NOW + 100L * i;
      var step = step("q", i + 1, Cause.POSITION, Status.OK).setPositionTime(time - 20);
      agents.apply(step.setSource(i % 5 == 0 ? Source.SEARCH : Source.TABLE).build(), time);
    }
    agents.countDeadLetter();
    assertThat(agents.figures(NOW + 10_000))
        .isEqualTo(new AnswerRates.Reading(10, 0.8, 20L, 20L, 1));
    assertThat(agents.figures(NOW + 15_000))
        .isEqualTo(new AnswerRates.Reading(0, null, null, null, 1));
  }

  @Test
  void findsTheExactNameFirst() {
    List.of("r17", "R1", "r1", "x").forEach(name -> move(name, "m", 0, NOW));
    assertThat(agents.find("r1"))
        .extracting(AgentTracker.Match::name)
        .containsExactly("r1", "R1", "r17");
  }

  private void move(String agent, String map, double x, long time) {
    agents.apply(Positions.of(agent, map, at(x, 0), time, false), NOW);
  }

  private static NextStep.Builder step(String request, long seq, Cause cause, Status status) {
    return NextStep.newBuilder()
        .setAgent("a")
        .setRequest(request)
        .setSeq(seq)
        .setCause(cause)
        .setStatus(status)
        .setSource(Source.TABLE)
        .setCost(1.0);
  }

  private static FullPath path(String request, long seq, Cause cause, Status status) {
    return FullPath.newBuilder()
        .setAgent("a")
        .setRequest(request)
        .setSeq(seq)
        .setCause(cause)
        .setStatus(status)
        .setSource(Source.TABLE)
        .setCost(1.0)
        .setPath(status == Status.OK ? List.of(at(0, 0), at(1, 0)) : List.of())
        .build();
  }
}
