package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Cause;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two instances lead 1,000 agents across a warehouse, whose middle aisle closes on the way. */
class ManyAgentsIT {
  private static final int AGENTS = 1000;
  private static final String[] ROWS = {
    "................",
    ".....@@@@@@.....",
    ".....@@@@@@.....",
    "................",
    ".....@@@@@@.....",
    ".....@@@@@@.....",
    "................"
  };

  private final Map<String, List<Long>> seqs = new HashMap<>();
  private final Set<String> arrived = new HashSet<>();
  private final Set<String> holding = new HashSet<>();
  private final Map<String, NextStep> latest = new HashMap<>();
  private int handled;

  @Test
  void allArriveAndNoAnswerOnTheNewVersionLeadsIntoTheClosure(@TempDir Path state) {
    try (var site = new TestDeployment(ServiceOptions.DEFAULTS)) {
      WayfieldService one = site.start(state);
      WayfieldService other = site.start(state);
      site.waitUntil(() -> planners(one) == 2 && planners(other) == 2);
      site.apply(change("'map':'m','define':{'grid':{'rows':['%s']}}", String.join("','", ROWS)));
      for (int agent = 0; agent < AGENTS; agent++) {
        site.sendWithoutWaiting(position("r" + agent, "m", agent % 2, agent % 7, null));
        site.sendWithoutWaiting(
            request(
                "'agent':'r%d','map':'m','to':{'x':15,'y':%d},'follow':true",
                agent, agent / 7 % 7));
      }

      // The closure is sent while agents walk. None goes past the mouth of an aisle until then.
      site.waitUntil(() -> walk(site, 4, holding) >= AGENTS / 2);
      MapChange closure =
          change(
              "'map':'m','edits':[{'op':'BLOCK','name':'aisle',"
                  + "'area':{'box':{'x0':5,'y0':3,'x1':10,'y1':3}}}]");
      long version = site.apply(closure).getVersion();
      holding.forEach(agent -> report(site, agent, latest.get(agent).getFrom()));
      site.waitUntil(() -> walk(site, 15, arrived) == AGENTS);

      assertThat(site.seen(FullPath.class, path -> path.getMapVersion() < version))
          .filteredOn(path -> path.getPath().stream().anyMatch(ManyAgentsIT::isInAisle))
          .hasSizeGreaterThan(AGENTS / 5);
      assertThat(site.seen(FullPath.class, path -> path.getCause() == Cause.MAP_CHANGE))
          .hasSizeGreaterThan(AGENTS / 5);
      // An older answer may have led an agent one cell in, so a path may start there.
      assertThat(site.seen(FullPath.class, path -> path.getMapVersion() >= version))
          .filteredOn(path -> path.getPath().stream().skip(1).anyMatch(ManyAgentsIT::isInAisle))
          .isEmpty();
      assertThat(site.seen(NextStep.class, step -> step.getMapVersion() >= version))
          .filteredOn(step -> step.getNext() != null && isInAisle(step.getNext()))
          .isEmpty();
      seqs.forEach(
          (agent, seen) ->
              assertThat(seen)
                  .as("the steps of " + agent)
                  .isEqualTo(LongStream.rangeClosed(1, seen.size()).boxed().toList()));
    }
  }

  /** Takes each new step that stays at or before {@code lastColumn}, and counts {@code done}. */
  private int walk(TestDeployment site, int lastColumn, Set<String> done) {
    for (; handled < site.received.size(); handled++) {
      if (site.received.get(handled).event() instanceof NextStep step) {
        String agent = step.getAgent();
        seqs.computeIfAbsent(agent, first -> new ArrayList<>()).add(step.getSeq());
        latest.put(agent, step);
        if (step.getStatus() == Status.ARRIVED) {
          arrived.add(agent);
        } else if (step.getStatus() == Status.OK && step.getCause() != Cause.MAP_CHANGE) {
          if (step.getNext().getX() <= lastColumn) {
            report(site, agent, step.getNext());
          } else {
            holding.add(agent);
          }
        }
      }
    }
    return done.size();
  }

  private static void report(TestDeployment site, String agent, Place place) {
    site.sendWithoutWaiting(Positions.of(agent, "m", place, null, false));
  }

  private static boolean isInAisle(Place place) {
    return place.getY() == 3 && place.getX() >= 5 && place.getX() <= 10;
  }

  private static int planners(WayfieldService instance) {
    int[] count = {0};
    ServiceInternals.forEachPlanner(instance, planner -> count[0]++);
    return count[0];
  }
}
