package dev.wayfield.routing.fleet;

import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridFloor;
import dev.wayfield.map.grid.GridLayout;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.index.quadtree.Quadtree;

/**
 * Finds the claims that overlap another. Each is listed under its nodes. One that reaches beyond
 * its cells, or lies on a graph, is in a quadtree too.
 */
final class ClaimIndex {
  /** Discs that only touch do not overlap, and lines that only touch do cross. */
  private static final double ROUNDING = 1e-7;

  private final @Nullable GridLayout grid;
  private final Int2ObjectMap<List<Claim>> byNode = new Int2ObjectOpenHashMap<>();
  private final Quadtree byBounds = new Quadtree();
  private int withinCells;
  private int beyondCells;

  ClaimIndex(Layout layout) {
    grid = layout instanceof GridLayout cells ? cells : null;
  }

  void add(Claim claim) {
    forEachNode(
        claim, node -> byNode.computeIfAbsent(node, (int unused) -> new ArrayList<>(2)).add(claim));
    if (staysInCells(claim)) {
      withinCells++;
    } else if (claim.from().hasCoordinates()) {
      beyondCells++;
      byBounds.insert(claim.bounds(ROUNDING), claim);
    }
  }

  void remove(Claim claim) {
    forEachNode(
        claim,
        node -> {
          List<Claim> there = byNode.get(node);
          there.remove(claim);
          if (there.isEmpty()) {
            byNode.remove(node);
          }
        });
    if (staysInCells(claim)) {
      withinCells--;
    } else if (claim.from().hasCoordinates()) {
      beyondCells--;
      byBounds.remove(claim.bounds(ROUNDING), claim);
    }
  }

  List<Claim> at(int node) {
    return byNode.getOrDefault(node, List.of());
  }

  /** Visits the claims of other members that overlap this one, in no order and perhaps twice. */
  void forEachOverlap(Claim claim, Consumer<Claim> visitor) {
    Consumer<Claim> test =
        other -> {
          if (!other.member().equals(claim.member()) && overlap(claim, other)) {
            visitor.accept(other);
          }
        };
    forEachNode(claim, node -> at(node).forEach(test));
    if (!claim.from().hasCoordinates()) {
      return;
    }
    if (beyondCells > 0) {
      byBounds.query(claim.bounds(halfCell(claim) + ROUNDING), other -> test.accept((Claim) other));
    }
    // With no diagonals, claims that stay in their cells meet only by sharing one.
    if (grid != null && withinCells > 0 && (grid.moves().hasDiagonals() || !staysInCells(claim))) {
      for (GridFloor floor : grid.gridFloors()) {
        if (claim.from().floor == null
            || claim.from().floor.equals(floor.name())
            || floor.name() == null) {
          floor.forEachCellIn(
              claim.bounds(1.5 * floor.resolution()), cell -> at(cell).forEach(test));
        }
      }
    }
  }

  boolean overlap(Claim one, Claim other) {
    if (one.sharesNodeWith(other)) {
      return true;
    }
    double distance = one.distance(other);
    return distance <= ROUNDING || distance < reach(one, other) + reach(other, one) - ROUNDING;
  }

  /** To a disc that is wider than a cell, a smaller member fills its cell. */
  private double reach(Claim claim, Claim other) {
    return other.radius() > halfCell(other)
        ? Math.max(claim.radius(), halfCell(claim))
        : claim.radius();
  }

  private boolean staysInCells(Claim claim) {
    return grid != null
        && claim.from().isNode()
        && claim.to().isNode()
        && claim.radius() <= halfCell(claim)
        && (claim.from().node() == claim.to().node()
            || grid.direction(claim.to().node() - claim.from().node()) >= 0);
  }

  /** 0 off a grid. */
  private double halfCell(Claim claim) {
    int node = claim.from().node();
    return grid == null || node == Layout.OFF_MAP ? 0 : grid.floorAt(node).resolution() / 2;
  }

  private static void forEachNode(Claim claim, IntConsumer visitor) {
    if (claim.from().node() != Layout.OFF_MAP) {
      visitor.accept(claim.from().node());
    }
    if (claim.to().node() != Layout.OFF_MAP && claim.to().node() != claim.from().node()) {
      visitor.accept(claim.to().node());
    }
  }
}
