package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.simulation.ReferenceLayout.Link;
import dev.wayfield.simulation.ReferenceLayout.Region;
import java.util.BitSet;
import java.util.HashMap;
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

  private record AgentKind(double radius, Area avoid) {}

  final ReferenceLayout layout;
  final Map<String, Named> named = new TreeMap<>();
  private final BitSet walls = new BitSet();
  private final BitSet closedLinks = new BitSet();
  private final double[] factors;
  private final Map<AgentKind, ReferenceNetwork> networks = new HashMap<>();

  private ReferenceMap(ReferenceLayout layout) {
    this.layout = layout;
    IntStream.range(0, layout.size()).filter(layout::startsAsWall).forEach(walls::set);
    factors = layout.links().stream().mapToDouble(layout::startingFactor).toArray();
  }

  private ReferenceMap(ReferenceMap old) {
    layout = old.layout;
    named.putAll(old.named);
    walls.or(old.walls);
    closedLinks.or(old.closedLinks);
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
      old.named.values().forEach(kept -> map.name(kept.edit()));
      map.named
          .values()
          .removeIf(
              kept ->
                  kept.region().places().isEmpty()
                      && (kept.edit().getOp() == Op.GOAL || kept.region().links().isEmpty()));
    }
    return map;
  }

  static ReferenceLayout layout(MapDefinition definition) {
    return definition.getGrid() != null
        ? new ReferenceGrid(definition.getGrid())
        : new ReferenceGraph(definition.getGraph());
  }

  private void apply(Edit edit) throws Refused {
    Op op = edit.getOp();
    refuseIf(edit.getName() == null && (op == Op.LIFT || op == Op.GOAL), "no name");
    refuseIf(edit.getName() == null && edit.getTtlMs() > 0, "nothing to expire");
    if (op == Op.LIFT) {
      named.remove(edit.getName());
      return;
    }
    refuseIf(edit.getArea() == null || !layout.holds(edit.getArea()), "area off the map");
    refuseIf(!(edit.getFactor() >= 0.01 && edit.getFactor() <= 10_000), "factor out of range");
    if (edit.getName() != null) {
      name(edit);
      return;
    }
    Region region = layout.region(edit.getArea());
    if (op == Op.BLOCK) {
      walls.or(region.places());
      closedLinks.or(region.links());
    } else if (op == Op.OPEN) {
      walls.andNot(region.places());
      closedLinks.andNot(region.links());
    } else {
      layout.links().stream()
          .filter(region::scales)
          .forEach(link -> factors[link.id()] = edit.getFactor());
    }
  }

  private void name(Edit edit) {
    named.put(edit.getName(), new Named(edit, layout.region(edit.getArea())));
  }

  private static void refuseIf(boolean invalid, String reason) throws Refused {
    if (invalid) {
      throw new Refused(reason);
    }
  }

  /** The places of a named goal, or null if there is no such goal. */
  Set<Integer> goal(String name) {
    Named goal = named.get(name);
    return goal == null || goal.edit().getOp() != Op.GOAL
        ? null
        : goal.region().places().stream().boxed().collect(Collectors.toSet());
  }

  /** The map as an agent of this size sees it, with {@code avoid} closed unless it is null. */
  ReferenceNetwork network(double radius, Area avoid) {
    return networks.computeIfAbsent(new AgentKind(radius, avoid), this::network);
  }

  private ReferenceNetwork network(AgentKind agent) {
    var closed = new Region((BitSet) walls.clone(), (BitSet) closedLinks.clone());
    Stream.concat(
            overlays(Op.BLOCK).map(Named::region),
            Stream.ofNullable(agent.avoid()).map(layout::region))
        .forEach(
            closure -> {
              closed.places().or(closure.places());
              closed.links().or(closure.links());
            });
    var withoutClosures =
        new ReferenceNetwork(this, new Region(walls, closedLinks), agent.radius(), null);
    return new ReferenceNetwork(this, closed, agent.radius(), withoutClosures);
  }

  double factor(Link link) {
    double product = factors[link.id()];
    for (Named overlay : named.values()) {
      if (overlay.edit().getOp() == Op.COST && overlay.region().scales(link)) {
        product *= overlay.edit().getFactor();
      }
    }
    return Math.max(0.01, Math.min(10_000, Math.round(product * 100) / 100.0));
  }

  private Stream<Named> overlays(Op op) {
    return named.values().stream().filter(overlay -> overlay.edit().getOp() == op);
  }
}
