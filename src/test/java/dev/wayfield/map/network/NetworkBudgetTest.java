package dev.wayfield.map.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.map.Profile;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.LiveMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class NetworkBudgetTest {
  /** Ten networks of this many cells fit in the least budget. */
  private static final LiveMap MAP =
      TestMaps.drawn(Collections.nCopies(950, ".".repeat(950)).toArray(String[]::new));

  private final NetworkBudget budget = new NetworkBudget();
  private final List<Network> evicted = new ArrayList<>();

  // A view costs nothing to make, and is priced as a live network is.
  private final NetworkCache cache = new NetworkCache(budget, MAP::withoutClosures);

  @Test
  void whenMoreNetworksTakeTurnsThanFitMostKeepTheirPlaces() {
    budget.onEviction(evicted::add);
    useInTurn(1, 11, 20);
    assertThat(budget.builds()).isEqualTo(9 + 2 * 20);
    assertThat(evicted).hasSize((int) budget.builds() - 10);
    assertThat(budget.usedBytes()).isLessThanOrEqualTo(64L << 20);
  }

  @Test
  void idleNetworksGiveWayToThoseInUse() {
    useInTurn(1, 10, 1);
    useInTurn(11, 20, 300);
    long builds = budget.builds();
    useInTurn(11, 20, 1);
    assertThat(budget.builds()).isEqualTo(builds);
  }

  @Test
  void aClearedCacheGivesItsBytesBack() {
    useInTurn(1, 3, 1);
    cache.clear();
    assertThat(budget.usedBytes()).isZero();
  }

  private void useInTurn(int firstSize, int lastSize, int rounds) {
    for (int round = 0; round < rounds; round++) {
      for (int size = firstSize; size <= lastSize; size++) {
        cache.get(new Profile(size));
      }
    }
  }
}
