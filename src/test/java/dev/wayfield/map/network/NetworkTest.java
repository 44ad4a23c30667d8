package dev.wayfield.map.network;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wayfield.map.MapKind;
import dev.wayfield.map.Profile;
import dev.wayfield.map.RandomMap;
import dev.wayfield.map.TestMaps;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The promises of a network, on which every search and table relies. */
class NetworkTest {
  private record Arc(int id, int from, int to, long weight) {}

  @ParameterizedTest
  @EnumSource
  void listsEachArcAtBothEndsAndNeverUndercutsItsBounds(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        15,
        12,
        map -> {
          IntStream.range(0, 10).forEach(unused -> map.edit());
          Network network = map.network();
          int goal = map.anyNode();
          var into = new ArcBuffer();
          var ids = new HashSet<Integer>();
          for (Arc arc : arcs(network)) {
            assertTrue(ids.add(arc.id) && arc.id < network.arcIdCount());
            network.arcsInto(arc.to, into);
            assertTrue(
                IntStream.range(0, into.count())
                    .anyMatch(
                        i ->
                            into.id(i) == arc.id
                                && into.node(i) == arc.from
                                && into.weight(i) == arc.weight));
            assertTrue(arc.weight >= network.lightestArc());
            assertTrue(
                network.lowerBound(arc.from, goal)
                    <= arc.weight + network.lowerBound(arc.to, goal));
          }
        });
  }

  @ParameterizedTest
  @EnumSource(names = ".*GRID", mode = EnumSource.Mode.MATCH_ALL)
  void gridKeptUpThroughEditsEqualsOneWorkedOutAfresh(MapKind kind) {
    RandomMap.forSeeds(
        kind,
        20,
        20,
        map -> {
          Profile profile = map.map().layout().profile(0.6 * map.random().nextInt(4));
          Network kept = map.map().network(profile);
          for (int round = 0; round < 10; round++) {
            map.edit();
            assertEquals(arcs(map.map().avoiding(TestMaps.places(List.of()), profile)), arcs(kept));
          }
        });
  }

  private static List<Arc> arcs(Network network) {
    List<Arc> all = new ArrayList<>();
    var arcs = new ArcBuffer();
    for (int node = 0; node < network.nodeCount(); node++) {
      network.arcsFrom(node, arcs);
      for (int i = 0; i < arcs.count(); i++) {
        all.add(new Arc(arcs.id(i), node, arcs.node(i), arcs.weight(i)));
      }
    }
    return all;
  }
}
