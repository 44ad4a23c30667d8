package dev.wayfield.tools.web.page;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.closure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.wayfield.events.MapChange;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class MapCacheTest {
  private final MapCache cache = new MapCache();
  private long version;

  @Test
  void theNamesOfRemovedMapsAreNotKept() {
    WeakReference<String> first = defineEditAndRemove(0);
    for (int map = 1; map < 1_000; map++) {
      defineEditAndRemove(map);
    }

    await()
        .until(
            () -> {
              System.gc();
              return first.refersTo(null);
            });
    assertThat(cache.summaries()).isEmpty();
  }

  private WeakReference<String> defineEditAndRemove(int number) {
    String name = "map-" + number;
    for (String fields : new String[] {RING, closure("spill", 0), "'remove':true"}) {
      MapChange change = change("'map':'m'," + fields);
      change.setMap(name);
      cache.apply(change, ++version, null);
    }
    return new WeakReference<>(name);
  }
}
