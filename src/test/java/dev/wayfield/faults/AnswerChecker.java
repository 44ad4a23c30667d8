package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Status;
import dev.wayfield.faults.RoomsMap.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks all that the service writes against what was sent, and throws at the first mistake. */
final class AnswerChecker {
  private record UncheckedAnswer(EventRecord answer, ClaimedRoute route, SentRequest request) {}

  final DoorClosures closures;
  final ParkedFleet parked;
  final FleetLoad fleet;
  final MatrixQueries queries;
  final EditBurst edits = new EditBurst();

  private final Map<String, SentRequest> requestsById = new HashMap<>();
  private final Set<SentRequest> open = new HashSet<>();
  private final Set<Cell> targetTrail = new HashSet<>();
  private final List<UncheckedAnswer> awaitingMapStatus = new ArrayList<>();
  private long answers;
  private long grants;
  private long longestWaitMs;

  AnswerChecker(DoorClosures closures, ParkedFleet parked, FleetLoad fleet) {
    this.parked = parked;
    this.fleet = fleet;
    this.closures = closures;
    queries = new MatrixQueries(closures);
  }

  /** Returns the id for its request. */
  String expect(SentRequest request) {
    String id = "q" + requestsById.size();
    requestsById.put(id, request);
    open.add(request);
    return id;
  }

  void onTargetAt(Cell cell) {
    targetTrail.add(cell);
  }

  void check(EventRecord event) {
    reporting(event, () -> dispatch(event));
    awaitingMapStatus.removeIf(this::checkIfVersionIsKnown);
    queries.checkKnownVersions();
  }

  private void dispatch(EventRecord event) {
    if (event instanceof MapStatus status) {
      onStatus(status);
    } else if (event instanceof NextStep step && ParkedFleet.MAP.equals(step.getMap())) {
      answers++;
      parked.onStep(step);
    } else if (event instanceof NextStep step && FleetLoad.MAP.equals(step.getMap())) {
      grants++;
      fleet.onStep(step);
    } else if (event instanceof NextStep step) {
      SentRequest request = requestsById.get(step.getRequest());
      longestWaitMs = Math.max(longestWaitMs, System.currentTimeMillis() - request.waitsSince());
      request.onStep(step);
      enqueue(new UncheckedAnswer(step, ClaimedRoute.of(step), request));
    } else if (event instanceof FullPath path) {
      SentRequest request = requestsById.get(path.getRequest());
      request.onPath(path);
      enqueue(new UncheckedAnswer(path, ClaimedRoute.of(path), request));
    } else if (event instanceof QueryAnswer answer) {
      answers++;
      longestWaitMs = Math.max(longestWaitMs, queries.onAnswer(answer));
    } else {
      fail("no record of the load is a dead letter");
    }
  }

  private void onStatus(MapStatus status) {
    switch (status.getMap()) {
      case RoomsMap.MAP -> closures.onStatus(status);
      case EditBurst.MAP -> edits.onStatus(status);
      default -> assertThat(status.getAccepted()).as("accepted").isTrue();
    }
  }

  private void enqueue(UncheckedAnswer unchecked) {
    answers++;
    awaitingMapStatus.add(unchecked);
    if (unchecked.request.hasEnded() && !unchecked.request.lacksAnswers()) {
      open.remove(unchecked.request);
    } else {
      open.add(unchecked.request);
    }
  }

  private boolean checkIfVersionIsKnown(UncheckedAnswer unchecked) {
    if (unchecked.route.mapVersion() > closures.version()) {
      return false;
    }
    reporting(unchecked.answer, () -> checkRoute(unchecked.route, unchecked.request.goal));
    return true;
  }

  private void checkRoute(ClaimedRoute route, Cell goal) {
    RoomsMap floor = closures.at(route.mapVersion());
    if (goal != null) {
      route.assertRight(floor, goal);
    } else if (route.status() == Status.UNREACHABLE) {
      // The answer does not say which of the target's positions it is for.
      double[] costs = floor.costsTo(Cell.of(route.from()));
      assertThat(targetTrail).anyMatch(cell -> Double.isInfinite(costs[cell.index()]));
    } else if (route.status() != Status.WAITING) {
      assertThat(targetTrail.contains(Cell.of(route.to()))).as("the target was there").isTrue();
      route.assertRight(floor, Cell.of(route.to()));
    }
  }

  private static void reporting(EventRecord event, Runnable check) {
    try {
      check.run();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("wrong: " + event, e);
    }
  }

  /** Whether every request, position and query up to this time has had its answer. */
  boolean isAnsweredUpTo(long time) {
    return open.stream().allMatch(request -> request.waitsSince() > time)
        && queries.isAnsweredUpTo(time);
  }

  boolean isComplete() {
    return open.stream().noneMatch(SentRequest::lacksAnswers)
        && awaitingMapStatus.isEmpty()
        && parked.unanswered() == 0
        && queries.isComplete()
        && closures.allExpired();
  }

  /** The longest wait for a next step or a matrix among those that came since the last call. */
  long takeLongestWaitMs() {
    long longest = longestWaitMs;
    longestWaitMs = 0;
    return longest;
  }

  long requests(SentRequest.Kind kind) {
    return requestsById.values().stream().filter(request -> request.kind == kind).count();
  }

  /** All but the fleet's grants, which go on when the load has stopped and members fall silent. */
  long answers() {
    return answers;
  }

  long grants() {
    return grants;
  }
}
