package dev.wayfield.formats.osm;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edge;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.ProfileFilter;
import dev.wayfield.events.internal.Edges;
import dev.wayfield.formats.osm.OsmWayRules.Passage;
import dev.wayfield.formats.text.Quantities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts several travellers on one graph, with as few parallel edges as their speeds allow. */
final class OsmProfiles {
  /** What some travellers share of one direction of a way. */
  private record Lane(Set<OsmTraveller> travellers, boolean destinationOnly, double kmh) {}

  private final List<OsmTraveller> travellers;

  /** With these as their profiles' speeds, the slow can share the edges of the quick. */
  private final Map<OsmTraveller, Double> topKmh = new EnumMap<>(OsmTraveller.class);

  private final Map<Set<OsmTraveller>, ProfileFilter> filters = new HashMap<>();

  OsmProfiles(List<OsmTraveller> travellers, Stream<OsmWay.Use> uses) {
    this.travellers = travellers;
    uses.flatMap(use -> Stream.of(use.forward(), use.backward()))
        .forEach(
            each -> each.forEach((who, passage) -> topKmh.merge(who, passage.kmh(), Math::max)));
    topKmh.remove(OsmTraveller.CAR);
  }

  void declareIn(MapDefinition definition) {
    List<AgentProfile> profiles = new ArrayList<>();
    for (OsmTraveller traveller : travellers) {
      Double kmh = topKmh.get(traveller);
      profiles.add(
          AgentProfile.newBuilder()
              .setName(traveller.profileName())
              .setSpeed(kmh == null ? null : metresPerSecond(kmh))
              .build());
    }
    definition.setProfiles(profiles);
    definition.setDefaultProfile(travellers.get(0).profileName());
  }

  /** A profile that is declared later goes where the first traveller does. */
  ProfileFilter filter(Set<OsmTraveller> some) {
    return filters.computeIfAbsent(
        some,
        unused ->
            some.contains(travellers.get(0))
                ? new ProfileFilter(List.of(), names(who -> !some.contains(who)))
                : new ProfileFilter(names(some::contains), List.of()));
  }

  /** The edges of one segment of a way. */
  List<Edge> edges(String from, String to, OsmWay.Use use) {
    List<Edge> edges = new ArrayList<>(2);
    List<Lane> backward = lanes(use.backward());
    for (Lane lane : lanes(use.forward())) {
      edges.add(edge(from, to, lane, !backward.remove(lane)));
    }
    backward.forEach(lane -> edges.add(edge(to, from, lane, true)));
    return edges;
  }

  private Edge edge(String from, String to, Lane lane, boolean oneWay) {
    Edge edge = Edges.of(from, to, null, oneWay, null);
    edge.setSpeed(metresPerSecond(lane.kmh));
    edge.setDestinationOnly(lane.destinationOnly);
    edge.setOnly(filter(lane.travellers).getOnly());
    edge.setExcept(filter(lane.travellers).getExcept());
    return edge;
  }

  private List<Lane> lanes(Map<OsmTraveller, Passage> passages) {
    List<Map.Entry<OsmTraveller, Passage>> quickestFirst = new ArrayList<>(passages.entrySet());
    quickestFirst.sort(Comparator.comparingDouble(entry -> -entry.getValue().kmh()));
    List<Lane> lanes = new ArrayList<>(2);
    for (Map.Entry<OsmTraveller, Passage> entry : quickestFirst) {
      Passage passage = entry.getValue();
      double top = topKmh.getOrDefault(entry.getKey(), Double.POSITIVE_INFINITY);
      lanes.stream()
          .filter(lane -> lane.destinationOnly == passage.destinationOnly())
          .filter(lane -> Math.min(lane.kmh, top) == passage.kmh())
          .findFirst()
          .ifPresentOrElse(
              lane -> lane.travellers.add(entry.getKey()),
              () ->
                  lanes.add(
                      new Lane(
                          EnumSet.of(entry.getKey()), passage.destinationOnly(), passage.kmh())));
    }
    return lanes;
  }

  private List<String> names(Predicate<OsmTraveller> filter) {
    return travellers.stream().filter(filter).map(OsmTraveller::profileName).toList();
  }

  private static double metresPerSecond(double kmh) {
    return Math.rint(kmh / Quantities.KMH_PER_METRE_A_SECOND * 1000) / 1000;
  }
}
