package dev.wayfield.engine.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.map.Profile;
import dev.wayfield.map.TestMaps;
import dev.wayfield.map.edit.MapViews;
import dev.wayfield.map.network.NetworkBudget;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableCacheTest {
  private static final TableKey KEY = new TableKey("m", TableKey.ofNode(7), 0, Profile.POINT, 0);
  private static final TableDemand TRIP = new TableDemand(false, true, false);

  private final Map<String, MapViews> maps =
      new HashMap<>(
          Map.of("m", new MapViews(TestMaps.drawn("....").layout(), new NetworkBudget())));
  private final BufferedStore store = new BufferedStore(new MemoryStore());

  @Test
  void countsTheFollowersOfAllHandlersTogether() {
    TableCache tables = restore();
    List<TableKey> evicted = new ArrayList<>();

    tables.addFollowers(followers(2, evicted));
    assertThat(tables.acquire(KEY, TRIP)).as("the third trip").isFalse();
    tables.addFollowers(followers(1, evicted));
    assertThat(tables.acquire(KEY, TRIP)).as("the fourth trip").isTrue();

    tables.setBudget(0);
    assertThat(evicted).containsExactly(KEY, KEY);
  }

  @Test
  void isRestoredEvenIfTheMapOfATableCouldNotBeLoaded() {
    assertThat(restore().acquire(KEY, new TableDemand(true, false, false))).isTrue();
    long bytes = restore().usedBytes();
    MapViews map = maps.remove("m");

    assertThat(restore().usedBytes()).isZero();

    maps.put("m", map);
    assertThat(restore().usedBytes()).isEqualTo(bytes).isPositive();
  }

  private TableCache restore() {
    store.commit();
    return new TableCache(store, store.load(), maps::get, new WorkMeter(), 1_000_000);
  }

  private static TableFollowers followers(int count, List<TableKey> evicted) {
    return new TableFollowers() {
      @Override
      public int count(TableKey key) {
        return count;
      }

      @Override
      public void onEvicted(TableKey key) {
        evicted.add(key);
      }
    };
  }
}
