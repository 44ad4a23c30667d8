package dev.wayfield.engine.journal;

import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitioningTest {
  private final Partitioning byGoal = new Partitioning(4, false);

  @Test
  void spreadsTheCellsOfOneMapEvenly() {
    int[] goals = new int[4];
    for (int cell = 0; cell < 1600; cell++) {
      goals[
          byGoal.of(request("'agent':'a','map':'m','to':{'x':%d,'y':%d}", cell % 40, cell / 40))]++;
    }
    assertThat(IntStream.of(goals)).allSatisfy(count -> assertThat(count).isBetween(330, 470));
  }

  /** Stored trips stay where they were put, so these must never change. */
  @Test
  void keepsItsHash() {
    var wide = new Partitioning(1000, false);
    assertThat(
            new int[] {
              wide.of(request("'agent':'a','map':'floor','to':{'x':3,'y':0}")),
              wide.of(request("'agent':'a','map':'floor','goal':'charger'")),
              wide.ofChase("floor", "r1")
            })
        .containsExactly(943, 61, 772);
  }

  @Test
  void byMapSendsEveryRequestToTheOnlyHolderOfItsMap() {
    var byMap = new Partitioning(4, true);
    for (int match = 0; match < 20; match++) {
      String map = "match-" + match;
      int owner = byMap.of(request("'agent':'a','map':'%s','goal':'g'", map));
      assertThat(byMap.ofChase(map, "b")).isEqualTo(owner);
      assertThat(IntStream.range(0, 4).filter(partition -> byMap.holds(partition, map)))
          .containsExactly(owner);
    }
  }

  @Test
  void refusesAStoreThatWasMadeUnderAnother() {
    var store = new BufferedStore(new MemoryStore());
    byGoal.pin(store, store.load());
    store.commit();
    byGoal.pin(store, store.load());
    assertThatThrownBy(() -> new Partitioning(4, true).pin(store, store.load()))
        .hasMessageContaining("set up with 4 partitions by goal");
  }
}
