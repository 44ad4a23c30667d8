package dev.wayfield.faults;

import static dev.wayfield.engine.JsonEvents.change;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import java.util.Collections;

/**
 * Makes the state large: many trips that seldom move, on an open map of their own. Each is checked
 * by two counters and a formula, since the checks of the main load would take too long.
 */
final class ParkedFleet {
  static final String MAP = "yard";

  private static final int SIZE = 16;

  /** Each trip reports every 20 minutes, so none reaches the hour after which it would expire. */
  private static final int BEATS_PER_ROUND = 20 * 60_000 / LoadScript.BEAT_MS;

  /** For each trip, its request and positions so far, and the answers to them. */
  private final int[] sent;

  private final int[] answered;
  private int unanswered;
  private int nextToReport;

  ParkedFleet(int trips) {
    sent = new int[trips];
    answered = new int[trips];
  }

  int size() {
    return sent.length;
  }

  MapChange definition() {
    return change(
        "'map':'%s','define':{'grid':{'rows':['%s']}}",
        MAP, String.join("','", Collections.nCopies(SIZE, ".".repeat(SIZE))));
  }

  /** The trips whose turn it is in one beat of the load. */
  int reportsPerBeat() {
    return (size() + BEATS_PER_ROUND - 1) / BEATS_PER_ROUND;
  }

  /** The next trip's request in the first round, and its position in every later one. */
  EventRecord nextEvent() {
    int trip = nextToReport;
    nextToReport = (trip + 1) % size();
    unanswered++;
    String agent = "parked-" + trip;
    Place at = place(trip, ++sent[trip]);
    if (sent[trip] > 1) {
      return AgentPosition.newBuilder()
          .setAgent(agent)
          .setMap(MAP)
          .setAt(at)
          .setTime(System.currentTimeMillis())
          .build();
    }
    return RouteRequest.newBuilder()
        .setAgent(agent)
        .setMap(MAP)
        .setId(String.valueOf(trip))
        .setFrom(at)
        .setTo(goal(trip))
        .setFollow(true)
        .setAnswer(AnswerKind.NEXT_STEP)
        // A search leaves the small table budget to the main load.
        .setAlgorithm("astar")
        .build();
  }

  void onStep(NextStep step) {
    int trip = Integer.parseInt(step.getRequest());
    int seq = ++answered[trip];
    unanswered--;
    assertThat(seq).as("answers so far").isLessThanOrEqualTo(sent[trip]);
    assertThat(step.getSeq()).as("seq").isEqualTo(seq);
    assertThat(step.getStatus()).isEqualTo(Status.OK);
    Place from = place(trip, seq);
    assertThat(step.getFrom()).isEqualTo(from);
    double dx = Math.abs(goal(trip).getX() - from.getX());
    double dy = Math.abs(goal(trip).getY() - from.getY());
    double octileDistance = Math.max(dx, dy) + (Math.sqrt(2) - 1) * Math.min(dx, dy);
    assertThat(step.getCost()).as("cost").isCloseTo(octileDistance, within(1e-6 * octileDistance));
  }

  int unanswered() {
    return unanswered;
  }

  /** Never in the last row, where the goals are, so no trip ends. */
  private static Place place(int trip, int seq) {
    return new RoomsMap.Cell((trip + seq) % SIZE, trip % (SIZE - 1)).place();
  }

  private static Place goal(int trip) {
    return new RoomsMap.Cell(trip / SIZE % SIZE, SIZE - 1).place();
  }
}
