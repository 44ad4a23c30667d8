package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Status;
import dev.wayfield.faults.Floor.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds all that the service writes against what it was asked. It throws at the first wrong. */
final class Judge {
  private record Claim(EventRecord answer, Reply reply, Errand errand) {}

  final Closures closures;

  private final Map<String, Errand> errands = new HashMap<>();
  private final Set<Errand> open = new HashSet<>();
  private final Set<Cell> targetTrail = new HashSet<>();
  private final List<Claim> aheadOfTheirStatus = new ArrayList<>();
  private long answers;
  private long longestWaitMs;

  Judge(Closures closures) {
    this.closures = closures;
  }

  /** Returns the id for its request. */
  String expect(Errand errand) {
    String id = "q" + errands.size();
    errands.put(id, errand);
    open.add(errand);
    return id;
  }

  void onTargetAt(Cell cell) {
    targetTrail.add(cell);
  }

  void hear(EventRecord event) {
    naming(event, () -> take(event));
    aheadOfTheirStatus.removeIf(this::checkIfVersionIsKnown);
  }

  private void take(EventRecord event) {
    if (event instanceof MapStatus status) {
      closures.onStatus(status);
    } else if (event instanceof NextStep step) {
      Errand errand = errands.get(step.getRequest());
      longestWaitMs = Math.max(longestWaitMs, System.currentTimeMillis() - errand.waitsSince());
      errand.onStep(step);
      note(new Claim(step, Reply.of(step), errand));
    } else if (event instanceof FullPath path) {
      Errand errand = errands.get(path.getRequest());
      errand.onPath(path);
      note(new Claim(path, Reply.of(path), errand));
    } else {
      fail("no record of the load is a dead letter");
    }
  }

  private void note(Claim claim) {
    answers++;
    aheadOfTheirStatus.add(claim);
    if (claim.errand.hasEnded() && !claim.errand.isOwedAnswers()) {
      open.remove(claim.errand);
    } else {
      open.add(claim.errand);
    }
  }

  private boolean checkIfVersionIsKnown(Claim claim) {
    if (claim.reply.mapVersion() > closures.version()) {
      return false;
    }
    naming(claim.answer, () -> check(claim.reply, claim.errand.goal));
    return true;
  }

  private void check(Reply reply, Cell goal) {
    Floor floor = closures.at(reply.mapVersion());
    if (goal != null) {
      reply.assertRight(floor, goal);
    } else if (reply.status() == Status.UNREACHABLE) {
      // The answer does not say which of the target's positions it is for.
      double[] costs = floor.costsTo(Cell.of(reply.from()));
      assertThat(targetTrail).anyMatch(cell -> Double.isInfinite(costs[cell.index()]));
    } else if (reply.status() != Status.WAITING) {
      assertThat(targetTrail.contains(Cell.of(reply.to()))).as("the target was there").isTrue();
      reply.assertRight(floor, Cell.of(reply.to()));
    }
  }

  private static void naming(EventRecord event, Runnable check) {
    try {
      check.run();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("wrong: " + event, e);
    }
  }

  /** Whether every request and position up to this time has had its next step. */
  boolean isAnsweredUpTo(long time) {
    return open.stream().allMatch(errand -> errand.waitsSince() > time);
  }

  boolean isOwedNothing() {
    return open.stream().noneMatch(Errand::isOwedAnswers)
        && aheadOfTheirStatus.isEmpty()
        && closures.allExpired();
  }

  /** The longest wait for a next step among those that came since the last call. */
  long takeLongestWaitMs() {
    long longest = longestWaitMs;
    longestWaitMs = 0;
    return longest;
  }

  long requests(Errand.Kind kind) {
    return errands.values().stream().filter(errand -> errand.kind == kind).count();
  }

  long answers() {
    return answers;
  }
}
