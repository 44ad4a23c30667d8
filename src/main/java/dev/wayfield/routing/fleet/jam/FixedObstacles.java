package dev.wayfield.routing.fleet.jam;

import dev.wayfield.events.Place;
import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridFloor;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Holds;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.ReservationTable;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.Zone;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/**
 * What one member has to go round: the room of those that will not move, the places that others
 * retain, and the zones that such members fill. It remembers whom it has found in the way.
 */
final class FixedObstacles {
  private final Fleet fleet;
  private final Member member;
  private final Predicate<Member> staysPut;
  private final SortedSet<Member> met = new TreeSet<>(Member.BY_NUMBER);

  /** On a grid, the cells near any obstacle. A long search need not ask the table about others. */
  private @Nullable IntSet nearCells;

  FixedObstacles(Fleet fleet, Member member, Predicate<Member> staysPut) {
    this.fleet = fleet;
    this.member = member;
    this.staysPut = staysPut;
  }

  SortedSet<Member> met() {
    return met;
  }

  /** The member that bars a step, if any. */
  @Nullable Member on(Spot from, Spot to) {
    ReservationTable table = fleet.table();
    for (Member other : table.holders(member, from, to)) {
      if (staysPut.test(other) || table.retains(other, member, from, to)) {
        met.add(other);
        return other;
      }
    }
    for (Zone zone : table.zonesAt(to.node())) {
      if (zone.admits(member)) {
        continue;
      }
      List<Member> staying =
          zone.occupants().stream()
              .filter(other -> staysPut.test(other) || zone.isRetainedBy(other))
              .toList();
      if (staying.size() >= zone.capacity() && !staying.isEmpty()) {
        met.addAll(staying);
        return staying.get(0);
      }
    }
    return null;
  }

  boolean bars(Move move) {
    if (fleet.layout() instanceof GridLayout grid && move.from.node != Layout.OFF_MAP) {
      nearCells = nearCells == null ? findNearCells(grid) : nearCells;
      if (!nearCells.contains(move.to.node) && fleet.table().zonesAt(move.to.node).isEmpty()) {
        return false;
      }
    }
    return move.anyStretch((from, to) -> on(from, to) != null);
  }

  private IntSet findNearCells(GridLayout grid) {
    IntSet cells = new IntOpenHashSet();
    for (Member other : fleet.members()) {
      Holds holds = other.holds();
      holds.retained().forEach(stretch -> addCellsNear(other, stretch, grid, cells));
      if (staysPut.test(other)) {
        addCellsNear(
            other,
            Stream.concat(holds.behind().stream(), holds.path().stream()).toList(),
            grid,
            cells);
      }
    }
    return cells;
  }

  private void addCellsNear(Member other, List<Spot> stretch, GridLayout grid, IntSet cells) {
    for (int i = 0; i < stretch.size(); i++) {
      Place place = stretch.get(i).place();
      if (place.getX() == null || place.getY() == null) {
        continue;
      }
      // Holds from before the map was replaced can have steps that are longer than a cell.
      double step = i == 0 ? 0 : stretch.get(i).distance(stretch.get(i - 1));
      for (GridFloor floor : grid.gridFloors()) {
        if (place.getFloor() == null
            || floor.name() == null
            || place.getFloor().equals(floor.name())) {
          var box = new Envelope(new Coordinate(place.getX(), place.getY()));
          box.expandBy(
              member.radius()
                  + other.radius()
                  + 2 * floor.resolution()
                  + (Double.isFinite(step) ? step : 0));
          floor.forEachCellIn(box, cells::add);
        }
      }
    }
  }
}
