package dev.wayfield.formats.site;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The routing groups of an openTCS model's vehicles. The vehicles of a group share their routes, so
 * a group may go only where all of them may. The default group has the empty name.
 */
final class RoutingGroups {
  static final String DEFAULT = "";

  /** How far a bounding box reaches from its reference point, in millimetres. */
  private record Extent(double front, double back, double left, double right, double top) {
    /** What the model editor gives every point whose box nobody has set. */
    static final Extent UNSET = new Extent(500, 500, 500, 500, 1000);

    static Extent of(DocumentNode box) {
      double halfLength = box.get("length").number() / 2;
      double halfWidth = box.get("width").number() / 2;
      double x = box.get("referenceOffsetX").number(0);
      double y = box.get("referenceOffsetY").number(0);
      return new Extent(
          halfLength - x, halfLength + x, halfWidth - y, halfWidth + y, box.get("height").number());
    }

    boolean exceeds(Extent room) {
      return front > room.front
          || back > room.back
          || left > room.left
          || right > room.right
          || top > room.top;
    }
  }

  private final MapSource source;
  private final SortedMap<String, Set<Extent>> vehicleExtents = new TreeMap<>();
  private final Set<String> cannotReverse = new HashSet<>();
  private final Map<String, Set<String>> tooLargeFor = new HashMap<>();

  RoutingGroups(MapSource source, DocumentNode model) {
    this.source = source;
    vehicleExtents.put(DEFAULT, new HashSet<>());
    for (DocumentNode vehicle : model.get("vehicle").items()) {
      String group =
          property(vehicle, "tcs:routingGroup").map(value -> value.text("")).orElse(DEFAULT);
      Set<Extent> extents = vehicleExtents.computeIfAbsent(group, unused -> new HashSet<>());
      vehicle.get("boundingBox").items().forEach(box -> extents.add(Extent.of(box)));
      if (vehicle.get("maxReverseVelocity").number(1) <= 0) {
        cannotReverse.add(group);
      }
    }
    for (DocumentNode point : model.get("point").items()) {
      point
          .get("maxVehicleBoundingBox")
          .items()
          .forEach(box -> addRoom(point.get("name").text(), Extent.of(box)));
    }
  }

  /** All but the default one. */
  List<String> named() {
    return vehicleExtents.keySet().stream().filter(group -> !group.equals(DEFAULT)).toList();
  }

  /** The groups that may take a direction of a path, by what it costs them in millimetres. */
  Map<Double, List<String>> byCost(DocumentNode path, boolean forward, String destination) {
    Map<Double, List<String>> byCost = new LinkedHashMap<>();
    for (String group : vehicleExtents.keySet()) {
      double cost = cost(path, "tcs:routingCost" + (forward ? "Forward" : "Reverse") + group);
      if (Double.isFinite(cost)
          && (forward || !cannotReverse.contains(group))
          && !tooLargeFor.getOrDefault(destination, Set.of()).contains(group)) {
        byCost.computeIfAbsent(cost, unused -> new ArrayList<>()).add(group);
      }
    }
    return byCost;
  }

  private void addRoom(String point, Extent room) {
    vehicleExtents.forEach(
        (group, vehicles) -> {
          if (vehicles.stream().noneMatch(vehicle -> vehicle.exceeds(room))) {
            return;
          }
          if (room.equals(Extent.UNSET)) {
            source.note(
                "vehicles may enter points whose bounding box is still the default of 1,000 mm a side");
          } else {
            tooLargeFor.computeIfAbsent(point, unused -> new HashSet<>()).add(group);
            source.note(
                "points are closed to a routing group if one of its vehicles exceeds their bounding box");
          }
        });
  }

  private double cost(DocumentNode path, String key) {
    DocumentNode stated = property(path, key).orElse(null);
    if (stated == null) {
      // Before version 5, every path had this attribute, which was 1 unless someone set it.
      double old = path.get("routingCost").number(1);
      return old == 1 ? path.get("length").number() : old;
    }
    if (stated.is("Infinity") || stated.is("+Infinity")) {
      return Double.POSITIVE_INFINITY;
    }
    source.note(
        "a routing cost counts as that many millimetres, and a path with none costs its length");
    return stated.number();
  }

  private static Optional<DocumentNode> property(DocumentNode owner, String name) {
    return owner.get("property").items().stream()
        .filter(each -> each.get("name").text("").equals(name))
        .map(each -> each.get("value"))
        .findFirst();
  }
}
