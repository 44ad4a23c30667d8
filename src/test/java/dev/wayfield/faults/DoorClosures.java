package dev.wayfield.faults;

import static dev.wayfield.engine.JsonEvents.change;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.faults.RoomsMap.Cell;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/** Makes timed closures of doors, and works out from their statuses the floor at each version. */
final class DoorClosures {
  private static final String DEFINITION = "definition";
  private static final String EXPIRY = "expiry:";

  private final RoomsMap floor;
  private final Map<String, Cell> sent = new HashMap<>();
  private final Map<String, Cell> standing = new HashMap<>();
  private final NavigableMap<Long, RoomsMap> versions = new TreeMap<>();
  private String lasting;
  private int count;
  private int expired;

  DoorClosures(RoomsMap floor) {
    this.floor = floor;
  }

  MapChange definition() {
    return change(
        "'map':'%s','id':'%s','define':{'grid':{'rows':['%s']}}",
        RoomsMap.MAP, DEFINITION, String.join("','", floor.rows()));
  }

  MapChange next(Random random) {
    return close("door-" + count++, RoomsMap.randomDoor(random), 300 + random.nextInt(2500));
  }

  /** A closure with no timer, until {@link #endLasting} gives it one. */
  MapChange nextLasting(Random random) {
    lasting = "door-" + count++;
    return close(lasting, RoomsMap.randomDoor(random), 0);
  }

  MapChange endLasting() {
    return close(lasting, standing.get(lasting), 1);
  }

  private MapChange close(String name, Cell door, int ttlMs) {
    sent.put(name, door);
    return change(
        "'map':'%s','id':'%s','edits':[{'op':'BLOCK','name':'%<s','ttlMs':%d,"
            + "'area':{'places':[{'x':%d,'y':%d}]}}]",
        RoomsMap.MAP, name, ttlMs, door.x(), door.y());
  }

  /** Each closure is laid once, and expires once. */
  void onStatus(MapStatus status) {
    assertThat(status.getAccepted()).as("accepted").isTrue();
    assertThat(status.getVersion()).as("version").isGreaterThan(version());
    String id = status.getChange();
    if (id.startsWith(EXPIRY)) {
      assertThat(standing.remove(id.substring(EXPIRY.length()))).as("what expires").isNotNull();
      expired++;
    } else if (!versions.isEmpty()) {
      Cell door = sent.remove(id);
      assertThat(door).as("a closure that has had no status").isNotNull();
      standing.put(id, door);
    } else {
      assertThat(id).isEqualTo(DEFINITION);
    }
    versions.put(status.getVersion(), new RoomsMap(floor.rows(), Set.copyOf(standing.values())));
  }

  /** The latest version that has had its status. */
  long version() {
    return versions.isEmpty() ? 0 : versions.lastKey();
  }

  /** The floor's version once the changes of all maps have been handled up to this one. */
  long versionAt(long handled) {
    return requireNonNullElse(versions.floorKey(handled), 0L);
  }

  RoomsMap at(long version) {
    RoomsMap then = versions.get(version);
    assertThat(then).as("the map at version %d", version).isNotNull();
    return then;
  }

  int expired() {
    return expired;
  }

  boolean allAccepted() {
    return sent.isEmpty();
  }

  boolean allExpired() {
    return expired == count;
  }
}
