package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.Status;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the viewer makes of a real planner's answers, whichever topic it reads first. */
class AgentRequestsTest {
  private static final long NOW = 1_000_000;
  private static final String TRIP =
      "{'type':'request','agent':'a','map':'m','follow':true,'to':{'x':%d,'y':0}%s}";
  private static final String ONE_OFF =
      "{'type':'request','agent':'a','map':'m','to':{'x':0,'y':1}%s}";
  private static final String AT = "{'type':'position','agent':'a','map':'m','at':{'x':%d,'y':0}}";
  private static final String CANCEL = "{'type':'request','agent':'a','cancel':true}";

  @ParameterizedTest
  @ValueSource(strings = {"", ",'id':'same'"})
  void aOneOffLeavesTheTripAsItIs(String id) {
    forEachOrder(
        List.of(
            List.of(AT.formatted(0), TRIP.formatted(9, id)),
            List.of(ONE_OFF.formatted(id), AT.formatted(1))),
        agent -> {
          assertThat(agent.onTrip()).isTrue();
          assertThat(agent.latest().cost()).isEqualTo(8);
          assertThat(agent.destination().to().x()).isEqualTo(9);
          assertThat(agent.path()).extracting(PlaceView::x).endsWith(9.0);
          assertThat(agent.oneOffs()).map(oneOff -> oneOff.answer().cost()).containsExactly(1.0);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",'id':'same'"})
  void aTripThatReplacesAnotherIsUnderWayUntilItIsCancelled(String id) {
    List<List<String>> bursts =
        List.of(
            List.of(AT.formatted(0), TRIP.formatted(9, id), AT.formatted(1), AT.formatted(2)),
            List.of(AT.formatted(3), TRIP.formatted(7, id)),
            List.of(AT.formatted(4)),
            List.of(CANCEL));
    forEachOrder(
        bursts.subList(0, 2),
        agent -> assertThat(agent.activity() + agent.latest().cost()).isEqualTo("moving4.0"));
    forEachOrder(
        bursts.subList(0, 3),
        agent -> {
          assertThat(agent.activity() + agent.latest().cost()).isEqualTo("moving3.0");
          assertThat(agent.path()).extracting(PlaceView::x).endsWith(7.0);
        });
    forEachOrder(
        List.of(
            bursts.get(0),
            List.of(AT.formatted(3), TRIP.formatted(7, id), AT.formatted(4)),
            List.of(AT.formatted(5))),
        agent -> assertThat(agent.activity() + agent.latest().cost()).isEqualTo("moving2.0"));
    forEachOrder(bursts, agent -> assertThat(agent.latest().status()).isEqualTo(Status.CANCELLED));
  }

  @Test
  void aMemberIsOnItsTripThoughItsFirstGrantWasForNone() {
    String joining = AT.formatted(0).replace("'at'", "'coordinated':true,'at'");
    forEachOrder(
        List.of(List.of(joining, TRIP.formatted(9, ",'id':'t'"))),
        agent -> assertThat(agent.latest().cost()).isEqualTo(9));
  }

  @Test
  void aOneOffAfterATripsEndIsWhatTheAgentDoesNow() {
    forEachOrder(
        List.of(
            List.of(AT.formatted(0), TRIP.formatted(1, ""), AT.formatted(1)),
            List.of(ONE_OFF.formatted(""))),
        agent -> {
          assertThat(agent.onTrip()).isFalse();
          assertThat(agent.path()).extracting(PlaceView::y).endsWith(1.0);
        });
  }

  @Test
  void aTripWhoseRequestWasNeverReadHasTheGoalOfItsAnswers() {
    var agents = new AgentTracker();
    var run = planner(answer -> agents.apply(answer, NOW));
    Stream.of(AT.formatted(0), TRIP.formatted(9, ",'answer':'NEXT_STEP'"), AT.formatted(1))
        .forEach(line -> run.accept(parse(line)));

    AgentView.Detail agent = agents.detail("a");
    assertThat(agent.onTrip()).isTrue();
    assertThat(List.of(agent.ends().next().x(), agent.ends().to().x())).containsExactly(2.0, 9.0);
  }

  /** The events of one burst are read in any order that keeps each topic's own. */
  private static void forEachOrder(List<List<String>> bursts, Consumer<AgentView.Detail> check) {
    for (long seed = 0; seed < 100; seed++) {
      var random = new Random(seed);
      var agents = new AgentTracker();
      Map<Class<?>, Deque<EventRecord>> topics = new LinkedHashMap<>();
      Consumer<EventRecord> write =
          event -> topics.computeIfAbsent(event.getClass(), type -> new ArrayDeque<>()).add(event);
      LocalRun run = planner(write);
      long time = NOW;
      long positionTime = NOW;
      for (List<String> burst : bursts) {
        for (String line : burst) {
          EventRecord event = parse(line);
          if (event instanceof AgentPosition position) {
            position.setTime(positionTime++);
          }
          write.accept(event);
          run.accept(event);
        }
        time += 100;
        while (!topics.isEmpty()) {
          agents.apply(
              List.copyOf(topics.values()).get(random.nextInt(topics.size())).remove(), time++);
          topics.values().removeIf(Deque::isEmpty);
        }
      }
      try {
        check.accept(agents.detail("a"));
      } catch (AssertionError e) {
        throw new AssertionError("seed " + seed + ": " + agents.detail("a").answers(), e);
      }
    }
  }

  private static LocalRun planner(Consumer<EventRecord> answers) {
    var run = new LocalRun(answers);
    run.accept(
        parse(
            "{'type':'map-change','map':'m','define':{'grid':{'moves':'FOUR','rows':['..........','..........']}}}"));
    return run;
  }

  private static EventRecord parse(String line) {
    return EventJson.parse(line.replace('\'', '"'));
  }
}
