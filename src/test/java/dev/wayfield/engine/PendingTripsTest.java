package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Changes that cut more routes than one entry can plan again, and that keep coming. */
class PendingTripsTest {
  private static final int TRIPS = 20;

  private final Store store = new MemoryStore();
  private long version;

  @Test
  void theLongestWaitingAreToldFirst() {
    apply(Settings.newBuilder().setWorkPerEntry(1).build());
    applyChange("'define':{'grid':{'rows':['.....']}}");
    String trip = "'agent':'a%02d','map':'m','from':{'x':0,'y':0},'to':{'x':4,'y':0},'follow':true";
    List<String> agents = new ArrayList<>();
    for (long ticket = 0; ticket < TRIPS; ticket++) {
      agents.addAll(apply(new Asked(ticket, request(trip, ticket), null, null)));
    }

    List<String> told = new ArrayList<>();
    for (int factor = 2; factor < 2 + TRIPS; factor++) {
      told.addAll(
          applyChange(
              "'edits':[{'op':'COST','factor':%d,'area':{'places':[{'x':2,'y':0}]}}]"
                  .formatted(factor)));
      told.addAll(apply(new Tick()));
    }

    assertThat(told.subList(0, TRIPS)).isEqualTo(agents);
    assertThat(told.subList(TRIPS, 2 * TRIPS)).containsExactlyInAnyOrderElementsOf(agents);
  }

  private List<String> applyChange(String fields) {
    return apply(new MapChanged(++version, change("'map':'m'," + fields)));
  }

  /** The agents that are answered. The planner is restored first, so the order must be stored. */
  private List<String> apply(Object body) {
    return new Planner(store)
        .apply(new JournalEntry(0L, body)).stream().map(Answer::agent).toList();
  }
}
