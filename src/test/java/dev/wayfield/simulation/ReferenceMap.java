package dev.wayfield.simulation;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.Turn;
import dev.wayfield.simulation.ReferenceLayout.Arc;
import dev.wayfield.simulation.ReferenceLayout.Region;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One version of a map. A change makes a new one, so a refused change leaves no trace. */
final class ReferenceMap {
  /** An overlay or goal. Its area is kept as written, since the map under it can be replaced. */
  record Named(Edit edit, Region region) {}

  /** A change that the contract refuses. */
  static final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    Refused(String reason) {
      super(reason);
    }
  }

  private record AgentKind(ReferenceAgent agent, Area avoid) {}

  final ReferenceLayout layout;
  final Map<String, Named> named = new TreeMap<>();
  final Map<String, AgentProfile> profiles = new HashMap<>();
  String defaultProfile;
  private final BitSet walls = new BitSet();
  private final BitSet closedArcs = new BitSet();
  private final double[] factors;
  private final Map<AgentKind, ReferenceNetwork> networks = new HashMap<>();

  private ReferenceMap(ReferenceLayout layout) {
    this.layout = layout;
    IntStream.range(0, layout.size()).filter(layout::startsAsWall).forEach(walls::set);
    factors = layout.arcs().stream().mapToDouble(layout::startingFactor).toArray();
  }

  private ReferenceMap(ReferenceMap old) {
    layout = old.layout;
    named.putAll(old.named);
    profiles.putAll(old.profiles);
    defaultProfile = old.defaultProfile;
    walls.or(old.walls);
    closedArcs.or(old.closedArcs);
    factors = old.factors.clone();
  }

  /** The map after a change. Null stands for a map that does not exist, before or after. */
  static ReferenceMap after(ReferenceMap old, MapChange change) throws Refused {
    refuseIf(old == null && change.getDefine() == null, "unknown map");
    if (change.getRemove()) {
      refuseIf(change.getDefine() != null || !change.getEdits().isEmpty(), "remove is not alone");
      return null;
    }
    ReferenceMap map =
        change.getDefine() == null ? new ReferenceMap(old) : define(change.getDefine(), old);
    map.declare(change.getProfiles());
    map.requireDeclared(Stream.ofNullable(map.defaultProfile).toList());
    for (Arc arc : map.layout.arcs()) {
      if (arc.edge() != null) {
        map.requireDeclared(arc.edge().getOnly());
        map.requireDeclared(arc.edge().getExcept());
      }
    }
    for (Turn turn : map.layout.turns()) {
      map.check(turn);
    }
    for (Edit edit : change.getEdits()) {
      map.apply(edit);
    }
    return map;
  }

  private static ReferenceMap define(MapDefinition definition, ReferenceMap old) throws Refused {
    Grid grid = definition.getGrid();
    refuseIf(
        grid != null && grid.getRows().stream().map(String::length).distinct().count() != 1,
        "ragged rows");
    var map = new ReferenceMap(layout(definition));
    if (old != null) {
      map.profiles.putAll(old.profiles);
      old.named.values().forEach(kept -> map.name(kept.edit()));
      map.named.values().removeIf(kept -> !map.liesOnTheMap(kept));
    }
    map.declare(definition.getProfiles());
    map.defaultProfile = definition.getDefaultProfile();
    return map;
  }

  private boolean liesOnTheMap(Named kept) {
    Op op = kept.edit().getOp();
    Region region = layout.region(areaOf(kept.edit()));
    return op == Op.LINK
        ? region.places().cardinality() == 2
        : !region.places().isEmpty() || (op != Op.GOAL && !region.arcs().isEmpty());
  }

  private void declare(List<AgentProfile> declared) {
    declared.forEach(profile -> profiles.put(profile.getName(), profile));
  }

  private void check(Turn turn) throws Refused {
    requireDeclared(turn.getOnly());
    requireDeclared(turn.getExcept());
    refuseIf(
        turn.getNodes().size() < 3 || !((ReferenceGraph) layout).hasEdgesFor(turn), "no such turn");
  }

  private void requireDeclared(List<String> names) throws Refused {
    refuseIf(!profiles.keySet().containsAll(names), "unknown profile");
  }

  static ReferenceLayout layout(MapDefinition definition) {
    if (definition.getFloors() != null && !definition.getFloors().isEmpty()) {
      return new ReferenceFloors(definition.getFloors());
    }
    return definition.getGrid() != null
        ? new ReferenceGrid(definition.getGrid())
        : new ReferenceGraph(definition.getGraph());
  }

  private void apply(Edit edit) throws Refused {
    Op op = edit.getOp();
    refuseIf(
        edit.getName() == null && Set.of(Op.LIFT, Op.GOAL, Op.LINK, Op.ONE_WAY).contains(op),
        "no name");
    refuseIf(edit.getName() == null && edit.getTtlMs() > 0, "nothing to expire");
    boolean isForSome = !edit.getOnly().isEmpty() || !edit.getExcept().isEmpty();
    refuseIf(isForSome && (edit.getName() == null || op == Op.LIFT), "it is for everyone");
    requireDeclared(edit.getOnly());
    requireDeclared(edit.getExcept());
    if (op == Op.LIFT) {
      named.remove(edit.getName());
      return;
    }
    refuseIf(areaOf(edit) == null || !layout.holds(areaOf(edit)), "area off the map");
    refuseIf(
        op == Op.LINK && (edit.getCost() < 0 || regionOf(edit).places().cardinality() != 2),
        "no link");
    refuseIf(
        op == Op.ONE_WAY && (edit.getHeading() == null || !layout.hasCoordinates()),
        "no direction");
    refuseIf(!(edit.getFactor() >= 0.01 && edit.getFactor() <= 10_000), "factor out of range");
    if (edit.getName() != null) {
      name(edit);
      return;
    }
    Region region = layout.region(edit.getArea());
    if (op == Op.BLOCK) {
      walls.or(region.places());
      closedArcs.or(region.arcs());
    } else if (op == Op.OPEN) {
      walls.andNot(region.places());
      closedArcs.andNot(region.arcs());
    } else {
      layout.arcs().stream()
          .filter(region::scales)
          .forEach(arc -> factors[arc.id()] = edit.getFactor());
    }
  }

  private void name(Edit edit) {
    named.put(edit.getName(), new Named(edit, regionOf(edit)));
  }

  private static Area areaOf(Edit edit) {
    return edit.getOp() == Op.LINK
        ? EventBuilders.places(edit.getFrom(), edit.getTo())
        : edit.getArea();
  }

  /** A one-way area takes the edges that it names, but not those that only cross it. */
  private Region regionOf(Edit edit) {
    Region region = layout.region(areaOf(edit));
    return edit.getOp() != Op.ONE_WAY
        ? region
        : new Region(
            region.places(),
            layout.region(Area.newBuilder().setEdges(edit.getArea().getEdges()).build()).arcs());
  }

  private static void refuseIf(boolean invalid, String reason) throws Refused {
    if (invalid) {
      throw new Refused(reason);
    }
  }

  /** The places of a named goal, or null if there is no such goal for this agent. */
  Set<Integer> goal(String name, ReferenceAgent agent) {
    return overlays(Op.GOAL, agent)
        .filter(goal -> goal.edit().getName().equals(name))
        .findAny()
        .map(goal -> goal.region().places().stream().boxed().collect(Collectors.toSet()))
        .orElse(null);
  }

  ReferenceNetwork network() {
    return network(ReferenceAgent.PLAIN, null);
  }

  /** The map as an agent sees it, with {@code avoid} closed unless it is null. */
  ReferenceNetwork network(ReferenceAgent agent, Area avoid) {
    return networks.computeIfAbsent(new AgentKind(agent, avoid), this::network);
  }

  private ReferenceNetwork network(AgentKind kind) {
    var closed = new Region((BitSet) walls.clone(), (BitSet) closedArcs.clone());
    Stream.concat(
            overlays(Op.BLOCK, kind.agent()).map(Named::region),
            Stream.ofNullable(kind.avoid()).map(layout::region))
        .forEach(
            closure -> {
              closed.places().or(closure.places());
              closed.arcs().or(closure.arcs());
            });
    var withoutClosures =
        new ReferenceNetwork(this, new Region(walls, closedArcs), kind.agent(), null);
    return new ReferenceNetwork(this, closed, kind.agent(), withoutClosures);
  }

  boolean hasHugeCosts() {
    double factor =
        Math.max(
            Arrays.stream(factors).max().orElse(1),
            named.values().stream().mapToDouble(each -> each.edit().getFactor()).max().orElse(1));
    return factor * layout.arcs().stream().mapToDouble(Arc::cost).sum() > 1e10;
  }

  /** An arc's factor with no overlay. */
  double permanentFactor(Arc arc) {
    return factors[arc.id()];
  }

  Stream<Named> overlays(Op op, ReferenceAgent agent) {
    return named.values().stream()
        .filter(overlay -> overlay.edit().getOp() == op)
        .filter(overlay -> agent.isAmong(overlay.edit().getOnly(), overlay.edit().getExcept()));
  }
}
