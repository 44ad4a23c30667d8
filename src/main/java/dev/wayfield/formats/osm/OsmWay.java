package dev.wayfield.formats.osm;

import dev.wayfield.formats.osm.OsmWayRules.Passage;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * A way that some traveller may use.
 *
 * @param duration how long the crossing takes, if it is a ferry and says so
 */
record OsmWay(LongList nodes, Use use, String duration) {
  /** Who may travel a way in each direction. Many ways have an equal one. */
  record Use(Map<OsmTraveller, Passage> forward, Map<OsmTraveller, Passage> backward) {
    static Use of(OsmWayRules rules, List<OsmTraveller> travellers) {
      return new Use(passages(rules, travellers, true), passages(rules, travellers, false));
    }

    private static Map<OsmTraveller, Passage> passages(
        OsmWayRules rules, List<OsmTraveller> travellers, boolean forward) {
      Map<OsmTraveller, Passage> passages = new EnumMap<>(OsmTraveller.class);
      for (OsmTraveller traveller : travellers) {
        Passage passage = rules.passage(traveller, forward);
        if (passage != null) {
          passages.put(traveller, passage);
        }
      }
      return passages;
    }

    boolean isEmpty() {
      return forward.isEmpty() && backward.isEmpty();
    }

    Use map(BiFunction<OsmTraveller, Passage, Passage> change) {
      var changed = new Use(new EnumMap<>(forward), new EnumMap<>(backward));
      changed.forward.replaceAll(change);
      changed.backward.replaceAll(change);
      return changed;
    }
  }
}
