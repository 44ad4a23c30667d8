package dev.wayfield.formats.site;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Turn;
import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Forbids the turns for which a vehicle would have to rotate on a LIF node where it may not. */
final class LifRotations {
  /** Straight edges that stand for a smooth course meet at small angles. */
  private static final double TOLERANCE = Math.toRadians(10);

  private static final int CLOCKWISE = 1;
  private static final int ANTICLOCKWISE = 2;

  /**
   * One vehicle type's way along one edge.
   *
   * @param startFacing where the vehicle must face, in radians; NaN if anywhere
   */
  private record Passage(
      String from,
      String to,
      List<LifTraveller> travellers,
      double startFacing,
      double endFacing,
      int startRotations,
      int endRotations) {}

  private final List<Passage> passages = new ArrayList<>();

  private final Map<String, List<LifProperties>> propertiesByNode = new HashMap<>();

  void addNode(String id, List<LifProperties> properties) {
    propertiesByNode.put(id, properties);
  }

  void addEdge(
      String from,
      String to,
      List<LifTraveller> travellers,
      LifProperties edge,
      Trajectory course) {
    boolean global = edge.tree().get("orientationType").is("GLOBAL");
    for (double orientation : edge.orientations()) {
      passages.add(
          new Passage(
              from,
              to,
              travellers,
              edge.rotatesOnEdge()
                  ? Double.NaN
                  : orientation + (global ? 0 : course.startDirection()),
              orientation + (global ? 0 : course.endDirection()),
              rotations(edge.tree().get("rotationAtStartNodeAllowed")),
              rotations(edge.tree().get("rotationAtEndNodeAllowed"))));
    }
  }

  List<Turn> forbiddenTurns() {
    Map<String, List<Passage>> leaving =
        passages.stream().collect(Collectors.groupingBy(Passage::from));
    // With parallel edges, a turn is open to whoever can make it on any two.
    Map<List<String>, Map<LifTraveller, Boolean>> canTurn = new LinkedHashMap<>();
    for (Passage in : passages) {
      for (Passage out : leaving.getOrDefault(in.to, List.of())) {
        for (LifTraveller traveller : in.travellers) {
          if (out.travellers.contains(traveller)
              && !in.from.equals(in.to)
              && !out.from.equals(out.to)) {
            canTurn
                .computeIfAbsent(List.of(in.from, in.to, out.to), unused -> new HashMap<>())
                .merge(
                    traveller, canFollow(in, out, thetaAt(in.to, traveller)), Boolean::logicalOr);
          }
        }
      }
    }
    return canTurn.entrySet().stream()
        .filter(turn -> turn.getValue().containsValue(false))
        .map(turn -> forbidden(turn.getKey(), turn.getValue()))
        .toList();
  }

  /** An agent with no profile may do what any empty vehicle may. */
  private static Turn forbidden(List<String> nodes, Map<LifTraveller, Boolean> canTurn) {
    Map<Boolean, List<LifTraveller>> able =
        canTurn.keySet().stream().collect(Collectors.partitioningBy(canTurn::get));
    List<LifTraveller> allowed = requireNonNull(able.get(true));
    Turn.Builder turn = Turn.newBuilder().setNodes(nodes);
    return allowed.stream().anyMatch(LifTraveller::isEmpty)
        ? turn.setOnly(LifTraveller.names(requireNonNull(able.get(false)))).build()
        : turn.setExcept(LifTraveller.names(allowed)).build();
  }

  private double thetaAt(String node, LifTraveller traveller) {
    return propertiesByNode.getOrDefault(node, List.of()).stream()
        .filter(each -> each.admits(traveller))
        .mapToDouble(LifProperties::theta)
        .findFirst()
        .orElse(Double.NaN);
  }

  /** Either direction of rotation reaches every orientation, if need be the long way round. */
  private static boolean canFollow(Passage in, Passage out, double theta) {
    return (in.endRotations & out.startRotations) != 0
        || (agree(in.endFacing, out.startFacing)
            && agree(in.endFacing, theta)
            && agree(theta, out.startFacing));
  }

  /** NaN agrees with any angle. */
  private static boolean agree(double one, double other) {
    return !(Math.abs(Math.IEEEremainder(one - other, 2 * Math.PI)) > TOLERANCE);
  }

  private static int rotations(DocumentNode allowed) {
    return switch (allowed.text("BOTH").toUpperCase(Locale.ROOT)) {
      case "NONE" -> 0;
      case "CW" -> CLOCKWISE;
      case "CCW" -> ANTICLOCKWISE;
      case "BOTH" -> CLOCKWISE | ANTICLOCKWISE;
      default ->
          throw allowed.error(
              "is " + MapSource.quote(allowed.text()), "it must be NONE, CW, CCW or BOTH");
    };
  }
}
