package dev.wayfield.tools.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Part;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;

class StatusMatcherTest {
  private static final List<MapChange> RECORDS =
      List.of(
          whole("typo", null),
          whole("a", new MapDefinition()),
          whole("a", null),
          part(1, "stale"),
          part(1, "B"),
          whole("a", null),
          part(0, "A"),
          whole("a", null));

  private static final List<MapStatus> STATUSES =
      List.of(
          new MapStatus("typo", null, 0L, false, "no such map", 0),
          new MapStatus("a", null, 2L, true, null, 0),
          new MapStatus("a", null, 2L, false, "off the map", 0),
          new MapStatus("a", "big", 2L, false, "parts stopped coming", 0),
          new MapStatus("a", null, 6L, true, null, 0),
          new MapStatus("a", null, 6L, true, null, 0),
          new MapStatus("a", "big", 7L, true, null, 0));

  private static MapChange whole(String map, MapDefinition definition) {
    return MapChange.newBuilder().setMap(map).setDefine(definition).build();
  }

  private static MapChange part(int index, String text) {
    return MapChange.newBuilder()
        .setMap("a")
        .setId("big")
        .setPart(new Part(index, 2, ByteBuffer.wrap(text.getBytes(UTF_8))))
        .build();
  }

  /** Shows which parts were joined, as the name of the map. */
  private static MapChange unpack(byte[] joined) {
    return whole(new String(joined, UTF_8), null);
  }

  @Test
  void removedMapsAreForgotten() {
    var matcher = new StatusMatcher(StatusMatcherTest::unpack, (change, version) -> {});
    for (long version = 1; version < 200_000; version += 2) {
      String map = "m" + version;
      matcher.add(whole(map, new MapDefinition()), version);
      matcher.add(MapChange.newBuilder().setMap(map).setRemove(true).build(), version + 1);
      matcher.add(new MapStatus(map, null, version, true, null, 0));
      matcher.add(new MapStatus(map, null, version + 1, true, null, 0));
      matcher.flush();
    }
    assertThat(matcher).extracting("records", InstanceOfAssertFactories.MAP).isEmpty();
  }

  @Test
  void anAcceptedChangeThatCouldNotBeReadIsAnError() {
    var matcher = new StatusMatcher(StatusMatcherTest::unpack, (change, version) -> {});
    matcher.add(whole("a", new MapDefinition()), 1);
    matcher.add(whole("a", null), 3);
    matcher.add(new MapStatus("a", null, 1L, true, null, 0));
    matcher.add(new MapStatus("a", null, 2L, true, null, 0));

    assertThatThrownBy(matcher::flush).hasMessageContaining("version 2 was accepted");
  }

  @Test
  void theSameChangesComeOutHoweverTheTopicsInterleave() {
    for (long seed = 0; seed < 200; seed++) {
      var random = new SplittableRandom(seed);
      List<String> accepted = new ArrayList<>();
      var matcher =
          new StatusMatcher(
              StatusMatcherTest::unpack,
              (change, version) -> accepted.add(change.getMap() + version));
      int records = 0;
      int statuses = 0;
      while (records < RECORDS.size() || statuses < STATUSES.size()) {
        if (statuses == STATUSES.size() || (records < RECORDS.size() && random.nextBoolean())) {
          matcher.add(RECORDS.get(records), ++records);
        } else {
          matcher.add(STATUSES.get(statuses++));
        }
        matcher.flush();
      }
      assertThat(accepted).as("seed %d", seed).containsExactly("a2", "a6", "AB7");
    }
  }
}
