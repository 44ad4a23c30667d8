package dev.wayfield.simulation;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.simulation.Invariant.Violation;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * On Kafka, the tick that lets a planner finish its pushes can come after other entries. Answers
 * may then be late or merged, but each is right, and in the end every trip has its up-to-date
 * answer.
 */
class WorkBudgetTest {
  private static final int SEEDS = Integer.getInteger("wayfield.backlog.seeds", 15);

  private final Map<String, RouteRequest> requests = new HashMap<>();
  private final Map<String, ObservedAnswer> lastSeen = new HashMap<>();
  private ReferenceMaps expectedMaps;

  @Test
  void lateTicksLoseNothing() {
    for (long seed = 0; seed < SEEDS; seed++) {
      try {
        replayWithLateTicks(journal(seed), new SeededRandom(seed));
      } catch (Violation violation) {
        throw violation.about("seed " + seed);
      }
    }
  }

  private void replayWithLateTicks(List<JournalEntry> journal, SeededRandom choices) {
    expectedMaps = new ReferenceMaps();
    lastSeen.clear();
    var planner = new Planner(new MemoryStore());
    planner.apply(new JournalEntry(0L, EventBuilders.settings(choices.oneOf(0L, 1L << 28), 1)));
    for (JournalEntry entry : journal) {
      if (entry.getBody() instanceof MapChanged changed && changed.getChange() != null) {
        expectedMaps.apply(changed.getChange(), 0);
      } else if (entry.getBody() instanceof Asked asked) {
        requests.put(asked.getRequest().getId(), asked.getRequest());
      }
      planner.apply(entry).forEach(this::hear);
      if (choices.chance(0.1)) {
        while (planner.nextDeadline() <= entry.getTime()) {
          planner.apply(new JournalEntry(entry.getTime(), new Tick())).forEach(this::hear);
        }
        planner.open().stream()
            .filter(open -> open.getRequest().getFollow())
            .forEach(this::checkUpToDate);
      }
    }
  }

  private void hear(Answer answer) {
    var reply = new ObservedAnswer(answer.nextStep(), answer.fullPath());
    ObservedAnswer before = lastSeen.put(reply.request(), reply);
    Invariant.ANSWERS_ARE_IN_ORDER.require(
        reply.seq() == (before == null ? 1 : before.seq() + 1)
            && (before == null || reply.mapVersion() >= before.mapVersion()),
        "%s follows %s",
        reply,
        before);
    RouteRequest request = requests.get(reply.request());
    if (reply.hasRoute()
        && reply.path() != null
        && request.getChase() == null
        && request.getVia().isEmpty()) {
      // The position is not known here. On an edge, its heading may have ruled the other way out.
      List<Place> path = reply.path().getPath();
      Place from = Place.newBuilder(reply.from()).build();
      if (path.size() > 1 && from.getNode() == null && path.get(1).getLink() == null) {
        from.setHeading(Points.heading(from, path.get(1)));
      }
      AgentPosition start = EventBuilders.position(request.getAgent(), request.getMap(), from);
      var query = new RequestSnapshot(request, expectedMaps.map(request.getMap()), start, null);
      // Nor is the way that the agent came, on which its turns depend.
      if (!query.paysForTurns()) {
        new AnswerCheck(query, reply, true).against(Reference.outcomes(query));
      }
    }
  }

  private void checkUpToDate(Asked open) {
    RouteRequest trip = open.getRequest();
    AgentPosition at =
        trip.getFrom() == null
            ? open.getPosition()
            : EventBuilders.position(trip.getAgent(), trip.getMap(), trip.getFrom());
    if (at != null && at.getMap() == null) {
      at.setMap("another map");
    }
    AgentPosition target =
        open.getTarget() == null || open.getTarget().getGone() ? null : open.getTarget();
    var query = new RequestSnapshot(trip, expectedMaps.map(trip.getMap()), at, target);
    if (query.paysForTurns()) {
      return;
    }
    ObservedAnswer last = lastSeen.get(trip.getId());
    List<ExpectedAnswer> outcomes = Reference.outcomes(query);
    boolean knowsCost =
        last.hasRoute()
            && last.step() != null
            && query.wantsCheapest()
            && (last.exact() || query.tolerance() == 0)
            && trip.getSwitchMargin() == 0;
    Invariant.NO_MISSING_PUSH.require(
        outcomes.stream()
            .filter(outcome -> outcome.status() == last.status())
            .map(ExpectedAnswer::spec)
            .anyMatch(
                spec ->
                    !knowsCost || (spec != null && Costs.close(spec.best().cost(), last.cost()))),
        "%s last heard %s, but stands at %s",
        trip,
        last,
        outcomes);
  }

  /** A scenario's journal, with no ticks and no settings. */
  private static List<JournalEntry> journal(long seed) {
    List<JournalEntry> journal = new ArrayList<>();
    var expectedMaps = new ReferenceMaps();
    var scenario = new Scenario(seed, expectedMaps, false);
    var service = new LocalService(EventBuilders.defaultSettings(), journal::add);
    for (int i = 0; i < 250; i++) {
      EventRecord event = scenario.next();
      if (event instanceof MapChange change) {
        expectedMaps.apply(change, 0);
      }
      scenario.hear(service.send(event));
    }
    journal.removeIf(entry -> entry.getBody() instanceof Tick);
    return journal;
  }
}
