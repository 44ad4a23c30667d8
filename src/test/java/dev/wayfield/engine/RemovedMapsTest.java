package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Moved;
import dev.wayfield.state.MemoryStore;
import dev.wayfield.state.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RemovedMapsTest {
  private final Store store = new MemoryStore();
  private final List<Long> versionsHeard = new ArrayList<>();
  private Planner planner = new Planner(store);
  private long version;

  @Test
  void theirNamesAreForgottenAndATripsVersionStillNeverFalls() {
    applyChange("'map':'first'," + RING);
    apply(new Asked(1L, request("'agent':'a','map':'first','goal':'g','follow':true"), null, null));
    applyChange("'map':'first','remove':true");

    churn(1_000);
    int keysBefore = keys();
    planner = new Planner(store);
    churn(1_000);

    assertThat(keys()).isEqualTo(keysBefore);
    assertThat(versionsHeard).hasSize(2_002).isSorted().startsWith(1L, 2L, 2L);
  }

  private void churn(int maps) {
    for (int map = 0; map < maps; map++) {
      String name = "'map':'m" + version + "',";
      applyChange(name + RING);
      applyChange(name + "'remove':true");
      apply(new Moved(1L, position("a", "first", 0, 0, 0L)));
    }
  }

  private void applyChange(String fields) {
    apply(new MapChanged(++version, change(fields)));
  }

  private void apply(Object body) {
    planner
        .apply(new JournalEntry(0L, body))
        .forEach(answer -> versionsHeard.add(answer.nextStep().getMapVersion()));
  }

  private int keys() {
    var count = new AtomicInteger();
    store.forEach((key, value) -> count.incrementAndGet());
    return count.get();
  }
}
