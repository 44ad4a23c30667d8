package dev.wayfield.faults;

import static dev.wayfield.engine.JsonEvents.request;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.faults.RoomsMap.Cell;
import dev.wayfield.faults.SentRequest.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What is sent: on each beat one-off requests, trips, a chase, a fleet, a matrix query and timed
 * closures, and what faults add.
 */
final class LoadScript {
  /** A machine that cannot keep up with the load needs a longer beat. */
  static final int BEAT_MS = Integer.getInteger("faults.beat.ms", 200);

  static final int BEATS_PER_POSITION = 3;

  private static final int WALKERS = 6;
  private static final int BEATS_PER_CLOSURE = 3;

  private final Random random;
  private final AnswerChecker checker;
  private final Consumer<EventRecord> out;
  private final List<Cell> goals;

  /** The last one chases the first. */
  private final List<TravellingAgent> walkers;

  private final List<AgentPosition> missingPositions = new ArrayList<>();
  private boolean usesFleetAndQueries;
  private long beats;
  private long positions;

  LoadScript(Random random, AnswerChecker checker, Consumer<EventRecord> out) {
    this.random = random;
    this.checker = checker;
    this.out = out;
    goals = Stream.generate(() -> RoomsMap.randomRoomCell(random)).limit(40).toList();
    walkers =
        IntStream.range(0, WALKERS)
            .mapToObj(
                number -> new TravellingAgent("walker-" + number, RoomsMap.randomRoomCell(random)))
            .toList();
  }

  /** The floor comes last, so that its status stands for all. */
  void defineMaps() {
    out.accept(checker.parked.definition());
    out.accept(FleetLoad.definition());
    out.accept(checker.closures.definition());
  }

  /** Release 0.1.0 has neither, so the load starts without them. */
  void addFleetAndQueries() {
    usesFleetAndQueries = true;
  }

  void beat() {
    beats++;
    sendOneOffRequests(1);
    send(checker.parked.reportsPerBeat(), checker.parked::nextEvent);
    for (int number = 0; number < WALKERS; number++) {
      if ((beats + number) % BEATS_PER_POSITION == 0) {
        walk(walkers.get(number), number == WALKERS - 1);
      }
    }
    boolean closes = beats % BEATS_PER_CLOSURE == 0;
    if (usesFleetAndQueries) {
      checker.fleet.beat().forEach(out);
      // A query that asks for a change still to come is stored while it waits.
      out.accept(checker.queries.next(random, closes ? checker.closures.version() + 1 : 0));
    }
    if (closes) {
      out.accept(checker.closures.next(random));
    }
  }

  void sendOneOffRequests(int count) {
    send(
        count,
        () -> {
          RouteRequest request = newRequest("caller-" + random.nextInt(100), oneOff());
          // Demanding tables for more goals than fit keeps the cache evicting.
          request.setAlgorithm(random.nextBoolean() ? "table" : "auto");
          return request;
        });
  }

  /** These wait for {@link #sendMissingPositions}. */
  void sendRequestsWithoutStart(int count) {
    send(
        count,
        () -> {
          RouteRequest request =
              newRequest("newcomer-" + beats + "-" + missingPositions.size(), oneOff());
          missingPositions.add(
              Positions.of(request.getAgent(), RoomsMap.MAP, request.getFrom(), null, false));
          request.setFrom(null);
          return request;
        });
  }

  void sendMissingPositions() {
    missingPositions.forEach(out);
    missingPositions.clear();
  }

  void sendToEveryParkedTrip() {
    send(checker.parked.size(), checker.parked::nextEvent);
  }

  void sendEdits(int count) {
    send(count, checker.edits::next);
  }

  void sendLastingClosure() {
    out.accept(checker.closures.nextLasting(random));
  }

  void endLastingClosure() {
    out.accept(checker.closures.endLasting());
  }

  /** It neither chases nor is chased. */
  TravellingAgent walkerWithFaultyClock() {
    return walkers.get(1);
  }

  private void send(int count, Supplier<EventRecord> events) {
    Stream.generate(events).limit(count).forEach(out);
  }

  private SentRequest oneOff() {
    return new SentRequest(Kind.ONE_OFF, RoomsMap.randomRoomCell(random), anyGoal());
  }

  private void walk(TravellingAgent walker, boolean chases) {
    TravellingAgent target = walkers.get(0);
    if (walker.trip == null || walker.trip.hasEnded()) {
      walker.trip =
          chases
              ? new SentRequest(Kind.CHASE, walker.at, null)
              : new SentRequest(Kind.TRIP, walker.at, anyGoal());
      RouteRequest trip = newRequest(walker.agent, walker.trip);
      trip.setFollow(true);
      trip.setChase(chases ? target.agent : null);
      out.accept(trip);
    } else if (walker.mayReport()) {
      long time = walker.move();
      if (walker.agent.equals(target.agent)) {
        checker.onTargetAt(walker.at);
      }
      positions++;
      out.accept(Positions.of(walker.agent, RoomsMap.MAP, walker.at.place(), time, false));
    }
  }

  private RouteRequest newRequest(String agent, SentRequest expected) {
    RouteRequest request =
        request("'agent':'%s','map':'%s','id':'%s'", agent, RoomsMap.MAP, checker.expect(expected));
    request.setFrom(expected.at().place());
    request.setTo(expected.goal == null ? null : expected.goal.place());
    return request;
  }

  private Cell anyGoal() {
    return goals.get(random.nextInt(goals.size()));
  }

  long positions() {
    return positions;
  }
}
