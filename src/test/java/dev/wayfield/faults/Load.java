package dev.wayfield.faults;

import static dev.wayfield.planner.Events.request;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.faults.Errand.Kind;
import dev.wayfield.faults.Floor.Cell;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What is sent, beat by beat: one-off requests, trips, a chase, and doors that close a while. */
final class Load {
  static final int BEAT_MS = 200;
  static final int BEATS_PER_POSITION = 3;

  private static final int WALKERS = 6;
  private static final int BEATS_PER_CLOSURE = 3;

  private final Random random;
  private final Judge judge;
  private final Consumer<EventRecord> out;
  private final List<Cell> goals;

  /** The last one chases the first. */
  private final List<Walker> walkers;

  private long beats;
  private long positions;

  Load(Random random, Judge judge, Consumer<EventRecord> out) {
    this.random = random;
    this.judge = judge;
    this.out = out;
    goals = Stream.generate(() -> Floor.randomRoomCell(random)).limit(40).toList();
    walkers =
        IntStream.range(0, WALKERS)
            .mapToObj(number -> new Walker("walker-" + number, Floor.randomRoomCell(random)))
            .toList();
  }

  void beat() {
    beats++;
    RouteRequest oneOff =
        ask(
            "caller-" + random.nextInt(100),
            new Errand(Kind.ONE_OFF, Floor.randomRoomCell(random), anyGoal()));
    // Demanding tables for more goals than fit keeps the cache evicting.
    oneOff.setAlgorithm(random.nextBoolean() ? "table" : "auto");
    out.accept(oneOff);
    for (int number = 0; number < WALKERS; number++) {
      if ((beats + number) % BEATS_PER_POSITION == 0) {
        walk(walkers.get(number), number == WALKERS - 1);
      }
    }
    if (beats % BEATS_PER_CLOSURE == 0) {
      out.accept(judge.closures.next(random));
    }
  }

  private void walk(Walker walker, boolean chases) {
    Walker target = walkers.get(0);
    if (walker.trip == null || walker.trip.hasEnded()) {
      walker.trip =
          chases
              ? new Errand(Kind.CHASE, walker.at, null)
              : new Errand(Kind.TRIP, walker.at, anyGoal());
      RouteRequest trip = ask(walker.agent, walker.trip);
      trip.setFollow(true);
      trip.setChase(chases ? target.agent : null);
      out.accept(trip);
    } else if (walker.mayReport()) {
      long time = walker.move();
      if (walker.agent.equals(target.agent)) {
        judge.onTargetAt(walker.at);
      }
      positions++;
      out.accept(new AgentPosition(walker.agent, Floor.MAP, walker.at.place(), time, false));
    }
  }

  private RouteRequest ask(String agent, Errand errand) {
    RouteRequest request =
        request("'agent':'%s','map':'%s','id':'%s'", agent, Floor.MAP, judge.expect(errand));
    request.setFrom(errand.at().place());
    request.setTo(errand.goal == null ? null : errand.goal.place());
    return request;
  }

  private Cell anyGoal() {
    return goals.get(random.nextInt(goals.size()));
  }

  long positions() {
    return positions;
  }
}
