package dev.wayfield.routing.fleet.jam;

import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.path.WorkMeter;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Thins out a fine grid for a disc that is many cells wide. The grid is cut into square blocks. The
 * lattice's points are the open cell nearest to the centre of each, so that narrow passages have
 * points too, and any cells that are pinned. Each point is joined to those of the blocks round it.
 */
final class DiscLattice {
  /** The way to a neighbouring point, through the cells {@code via}. */
  record Hop(IntList via, int to, long weight) {}

  private final GridLayout grid;
  private final Network network;
  private final int spacing;
  private final WorkMeter meter;
  private final Int2IntMap centres = new Int2IntOpenHashMap();
  private final Int2ObjectMap<IntList> pinned = new Int2ObjectOpenHashMap<>();

  DiscLattice(Network network, int spacing, WorkMeter meter) {
    this.network = network;
    this.spacing = spacing;
    this.meter = meter;
    grid = (GridLayout) network.layout();
    for (Link link : network.links().all()) {
      pin(link.from().node());
    }
  }

  /** How many cells a member's radius spans, and at least 1. Off a grid it is 1. */
  static int spacingFor(Member member, Layout layout) {
    int node = member.holds().end().node();
    return layout instanceof GridLayout grid && node != Layout.OFF_MAP
        ? (int) Math.max(1, member.radius() / grid.floorAt(node).resolution())
        : 1;
  }

  void pin(int cell) {
    pinned
        .computeIfAbsent(
            block(grid.column(cell) / spacing, grid.row(cell) / spacing),
            (int unused) -> new IntArrayList())
        .add(cell);
  }

  List<Hop> hopsFrom(int cell) {
    List<Hop> hops = new ArrayList<>();
    IntSet bent = new IntLinkedOpenHashSet();
    for (int point : pointsAround(cell)) {
      Hop hop = direct(cell, point);
      if (hop == null) {
        bent.add(point);
      } else {
        hops.add(hop);
      }
    }
    if (!bent.isEmpty()) {
      addBent(cell, bent, hops);
    }
    return hops;
  }

  private IntSet pointsAround(int cell) {
    IntSet points = new IntLinkedOpenHashSet();
    int column = grid.column(cell) / spacing;
    int row = grid.row(cell) / spacing;
    for (int y = Math.max(0, row - 1); y <= row + 1; y++) {
      for (int x = Math.max(0, column - 1); x <= column + 1; x++) {
        points.add(centre(x, y));
        points.addAll(pinned.getOrDefault(block(x, y), IntList.of()));
      }
    }
    points.remove(Layout.OFF_MAP);
    points.remove(cell);
    return points;
  }

  private int block(int x, int y) {
    return y * (grid.stride() + 1) + x;
  }

  private int centre(int x, int y) {
    return centres.computeIfAbsent(
        block(x, y), (int unused) -> findCentre(x * spacing, y * spacing));
  }

  private int findCentre(int left, int top) {
    int best = Layout.OFF_MAP;
    int least = Integer.MAX_VALUE;
    for (int y = 0; y < spacing && top + y < grid.height(); y++) {
      for (int x = 0; x < spacing && left + x < grid.width(); x++) {
        int dx = x - spacing / 2;
        int dy = y - spacing / 2;
        if (dx * dx + dy * dy < least && network.isOpen(grid.node(left + x, top + y))) {
          least = dx * dx + dy * dy;
          best = grid.node(left + x, top + y);
        }
      }
    }
    meter.add(spacing);
    return best;
  }

  /** The way with at most one bend; null if that is not open. */
  private @Nullable Hop direct(int from, int to) {
    var via = new IntArrayList();
    long weight = 0;
    meter.add(1);
    for (int cell = from; cell != to; ) {
      int dx = Integer.signum(grid.column(to) - grid.column(cell));
      int dy = Integer.signum(grid.row(to) - grid.row(cell));
      boolean diagonals = grid.floorAt(cell).moves().hasDiagonals();
      int next = cell + dx + (dx == 0 || diagonals ? dy * grid.stride() : 0);
      weight += network.weightOfStep(cell, next);
      if (weight >= Network.NO_WAY) {
        return null;
      }
      via.add(next);
      cell = next;
    }
    via.popInt();
    return new Hop(via, to, weight);
  }

  /** Searches the blocks round a cell, breadth first, for the points that a wall hides. */
  private void addBent(int start, IntSet points, List<Hop> hops) {
    var before = new Int2IntOpenHashMap();
    var queue = IntArrayList.of(start);
    var arcs = new ArcBuffer();
    before.put(start, start);
    for (int i = 0; i < queue.size() && !points.isEmpty(); i++) {
      int cell = queue.getInt(i);
      if (points.remove(cell)) {
        hops.add(hopTo(cell, start, before));
      }
      meter.add(1);
      network.arcsFrom(cell, arcs);
      for (int arc = 0; arc < arcs.count(); arc++) {
        int next = arcs.node(arc);
        if (!Network.isLink(arcs.id(arc)) && areInTouch(start, next) && !before.containsKey(next)) {
          before.put(next, cell);
          queue.add(next);
        }
      }
    }
  }

  private boolean areInTouch(int one, int other) {
    return Math.abs(grid.column(one) / spacing - grid.column(other) / spacing) <= 1
        && Math.abs(grid.row(one) / spacing - grid.row(other) / spacing) <= 1;
  }

  private Hop hopTo(int end, int start, Int2IntMap before) {
    var cells = IntArrayList.of(end);
    while (cells.getInt(0) != start) {
      cells.add(0, before.get(cells.getInt(0)));
    }
    return new Hop(cells.subList(1, cells.size() - 1), end, network.weight(cells.toIntArray(), 0));
  }
}
