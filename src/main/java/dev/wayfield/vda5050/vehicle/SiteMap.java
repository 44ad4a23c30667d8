package dev.wayfield.vda5050.vehicle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.Edge;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Node;
import dev.wayfield.vda5050.message.VehicleState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What orders need of a map and grants do not say: its edges, and where its nodes are. Immutable.
 */
public final class SiteMap {
  /** One direction of an edge. */
  record Lane(SitePoint from, SitePoint to, Edge edge) {
    String id() {
      return requireNonNullElse(edge.getId(), from.node() + "-" + to.node());
    }

    /**
     * How far from the straight line a vehicle on it may be. A map has only the length of a curve,
     * and any curve of that length lies within this ellipse.
     */
    double bulge() {
      double straight = from.distance(to);
      double length = requireNonNullElse(edge.getLength(), straight);
      return length > straight ? Math.sqrt(length * length - straight * straight) / 2 : 0;
    }

    private double cost() {
      return requireNonNullElse(
          edge.getCost(), requireNonNullElse(edge.getLength(), from.distance(to)));
    }

    private boolean admits(String profile) {
      return (edge.getOnly().isEmpty() || edge.getOnly().contains(profile))
          && !edge.getExcept().contains(profile);
    }
  }

  private final String name;
  private final Map<String, Double> radii = new TreeMap<>();
  private final Map<String, SitePoint> nodes = new LinkedHashMap<>();
  private final Set<String> floors = new HashSet<>();
  private final List<Lane> lanes = new ArrayList<>();
  private final Map<String, List<Lane>> lanesByStart = new HashMap<>();

  private @Nullable Lane mostCurved;

  /** From an accepted change that defines the map, and declares all its profiles. */
  public SiteMap(MapChange whole) {
    name = whole.getMap();
    MapDefinition definition = requireNonNull(whole.getDefine());
    Stream.concat(definition.getProfiles().stream(), whole.getProfiles().stream())
        .forEach(profile -> radii.put(profile.getName(), profile.getRadius()));
    Graph graph = definition.getGraph();
    if (graph == null
        || graph.getGeographic()
        || graph.getNodes().stream().anyMatch(node -> node.getX() == null || node.getY() == null)) {
      return;
    }
    for (Node node : graph.getNodes()) {
      nodes.put(
          node.getId(),
          new SitePoint(
              node.getId(),
              requireNonNull(node.getX()),
              requireNonNull(node.getY()),
              node.getFloor()));
      if (node.getFloor() != null) {
        floors.add(node.getFloor());
      }
    }
    for (Edge edge : graph.getEdges()) {
      add(edge.getFrom(), edge.getTo(), edge);
      if (!edge.getOneWay()) {
        add(edge.getTo(), edge.getFrom(), edge);
      }
    }
  }

  private void add(String from, String to, Edge edge) {
    var lane = new Lane(requireNonNull(nodes.get(from)), requireNonNull(nodes.get(to)), edge);
    lanes.add(lane);
    mostCurved = mostCurved == null || lane.bulge() > mostCurved.bulge() ? lane : mostCurved;
    lanesByStart.computeIfAbsent(from, unused -> new ArrayList<>()).add(lane);
  }

  /** Why the fleet could not keep these vehicles apart here, if it could not. */
  @Nullable String faultFor(VehicleRule rule) {
    if (nodes.isEmpty()) {
      return "the map " + name + " must be a graph whose nodes all have x and y in metres";
    }
    // A trip may name a profile for a load, such as forklift:loaded, and then has that one's size.
    Optional<String> sizeless =
        Stream.concat(
                Stream.of(rule.profile()),
                radii.keySet().stream().filter(each -> each.startsWith(rule.profile() + ":")))
            .filter(profile -> !(radii.getOrDefault(profile, 0.0) > 0))
            .findFirst();
    if (sizeless.isPresent()) {
      return "the map %s has no profile %s with a radius; declare one with `map load --declare`"
          .formatted(name, sizeless.get());
    }
    if (rule.curve() == null && mostCurved != null && mostCurved.bulge() > rule.tolerance()) {
      return String.format(
          Locale.ROOT,
          "the edge %s may curve by up to %.2f m, but vehicles are kept apart along straight lines;"
              + " add the true figure to the profile's radius, and give it as `curve` in the vehicles file",
          mostCurved.id(),
          mostCurved.bulge());
    }
    return null;
  }

  /** Where a vehicle is. Null if it does not know, or is on a floor that this map lacks. */
  @Nullable SitePoint locate(VehicleState state) {
    VehicleState.Location at = state.location();
    if (state.mode() == VehicleState.Mode.STARTUP) {
      return null;
    }
    if (at == null) {
      return nodes.get(state.lastNodeId());
    }
    if (!at.localized() || !(floors.isEmpty() || floors.contains(at.mapId()))) {
      return null;
    }
    return new SitePoint(null, at.x(), at.y(), floors.isEmpty() ? null : at.mapId());
  }

  /** The nearest node within this distance, or else the point itself. */
  SitePoint snap(SitePoint point, double distance) {
    return nodes.values().stream()
        .filter(node -> node.distance(point) <= distance)
        .min(Comparator.comparingDouble(point::distance))
        .orElse(point);
  }

  /**
   * Whether a point is within this distance of the straight line of an edge that a profile may use.
   */
  boolean isOnLane(SitePoint point, String profile, double distance) {
    return lanes.stream()
        .anyMatch(lane -> lane.admits(profile) && point.offset(lane.from, lane.to) <= distance);
  }

  /** The cheapest edge for a step, or the nearest if the step starts or ends between nodes. */
  @Nullable Lane lane(SitePoint from, SitePoint to, String profile) {
    List<Lane> candidates =
        from.node() == null ? lanes : lanesByStart.getOrDefault(from.node(), List.of());
    return candidates.stream()
        .filter(lane -> to.node() == null || to.node().equals(lane.to.node()))
        .min(
            Comparator.comparingDouble(
                    (Lane lane) -> from.offset(lane.from, lane.to) + to.offset(lane.from, lane.to))
                .thenComparing(lane -> lane.from.distance(from) > lane.from.distance(to))
                // Its trip may name another profile.
                .thenComparing(lane -> !lane.admits(profile))
                .thenComparingDouble(Lane::cost))
        .orElse(null);
  }
}
