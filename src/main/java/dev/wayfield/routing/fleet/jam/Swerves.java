package dev.wayfield.routing.fleet.jam;

import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.routing.fleet.Fleet;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Script;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.path.WorkMeter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks ahead for a disc that is many cells wide, and bends its way round those that stand on its
 * route or come towards it, so that neither has to stop. Of two that meet, the first to see the
 * other swerves. Where there is no room for that, they meet, and it is a jam like any other.
 */
final class Swerves {
  /** How far it looks beyond the end of its path, in its radii. */
  private static final int SIGHT = 16;

  /** The search gives up after this many cells for each cell of that distance, squared. */
  private static final double EFFORT = 0.5;

  /** The places to keep away from, and how far. */
  private record Clearance(List<Spot> spots, double width) {
    boolean covers(Spot spot) {
      for (Spot each : spots) {
        if (each.distance(spot) < width) {
          return true;
        }
      }
      return false;
    }
  }

  private final Fleet fleet;
  private final WorkMeter meter;

  Swerves(Fleet fleet, WorkMeter meter) {
    this.fleet = fleet;
    this.meter = meter;
  }

  /** Gives a wide member a detour if it needs one, or if its path has left its route. */
  void onMoved(Member member, int before) {
    int spacing = DiscLattice.spacingFor(member, fleet.layout());
    if (spacing == 1 || Scripts.isInJointScript(member)) {
      return;
    }
    Script script = member.notes().jam().script();
    boolean isAstray = (script == null || script.isDone()) && !RouteAhead.isOnRoute(member);
    var grid = (GridLayout) fleet.layout();
    int now = member.holds().from().node();
    // Looking at every cell would be a waste, so it looks about once in a radius.
    if (isAstray
        || before == Layout.OFF_MAP
        || grid.column(before) / spacing != grid.column(now) / spacing
        || grid.row(before) / spacing != grid.row(now) / spacing) {
      lookAhead(member, spacing, isAstray);
    }
  }

  private void lookAhead(Member member, int spacing, boolean isAstray) {
    int sight = SIGHT * spacing;
    List<Spot> ahead = RouteAhead.placesOf(member, sight);
    List<Clearance> clearances = new ArrayList<>();
    for (Member other : fleet.table().within(member, 2 * SIGHT * member.radius())) {
      clearances.add(clearanceOf(other, member, ahead, sight, spacing));
    }
    meter.add(1L + clearances.size() * (long) SIGHT);
    if (!isAstray && ahead.stream().noneMatch(spot -> isCovered(spot, clearances))) {
      return;
    }
    var route = new RouteAhead(RouteAhead.placesOf(member, Integer.MAX_VALUE));
    int rejoin = Math.min(route.last(), isAstray ? member.holds().reserved() + 4 * spacing : 0);
    for (int i = 0; i <= Math.min(route.last(), 3 * sight); i++) {
      rejoin =
          isCovered(route.get(i), clearances)
              ? Math.max(rejoin, Math.min(route.last(), i + 4 * spacing))
              : rejoin;
    }
    if (rejoin < 0 || isCovered(route.get(rejoin), clearances)) {
      return;
    }
    Map<Integer, Boolean> covered = new HashMap<>();
    List<Spot> steps =
        DetourSearch.find(
            Roadmap.exact(fleet, member, meter),
            route,
            rejoin,
            true,
            move ->
                covered.computeIfAbsent(
                    move.to.node, unused -> isCovered(move.to.spot(), clearances)),
            (int) (EFFORT * sight * sight));
    if (steps != null) {
      fleet.setScript(member, Script.detour(steps));
    }
  }

  private static boolean isCovered(Spot spot, List<Clearance> clearances) {
    return clearances.stream().anyMatch(clearance -> clearance.covers(spot));
  }

  /** Where another member stands, or where it will be if it comes the other way. */
  private Clearance clearanceOf(
      Member other, Member member, List<Spot> ahead, int sight, int spacing) {
    Spot end = member.holds().end();
    double width =
        member.radius()
            + other.radius()
            + 2 * other.traits().tolerance()
            + fleet.layout().nodeSpan();
    if (fleet.isParked(other) || !other.hasGoal() || other.notes().jam().impasse() != null) {
      // It may be too near for a margin, but need not get any nearer.
      Spot place = other.holds().end();
      return new Clearance(List.of(place), Math.min(width, place.distance(end)));
    }
    List<Spot> way = new ArrayList<>(other.holds().path());
    way.addAll(RouteAhead.placesOf(other, 2 * sight));
    List<Spot> oncoming = new ArrayList<>();
    int stride = Math.max(1, DiscLattice.spacingFor(other, fleet.layout()) / 2);
    // By the time that the other gets near to where it is now, it will have left.
    for (int i = 0; i + stride < way.size() && way.get(i).distance(end) > 2 * width; i += stride) {
      if (isAgainst(way.get(i), way.get(i + stride), ahead, spacing)) {
        oncoming.add(way.get(i));
      }
    }
    return new Clearance(oncoming, width);
  }

  /** Whether a step points against the nearest part of a route, by more than 120 degrees. */
  private boolean isAgainst(Spot from, Spot to, List<Spot> route, int spacing) {
    int nearest = 0;
    for (int i = spacing; i + spacing < route.size(); i += spacing) {
      nearest = route.get(i).distance(from) < route.get(nearest).distance(from) ? i : nearest;
    }
    if (route.size() <= spacing || !from.isNode() || !to.isNode() || from.node() == to.node()) {
      return false;
    }
    Layout layout = fleet.layout();
    double own = layout.heading(route.get(nearest).node(), route.get(nearest + spacing).node());
    return Headings.angle(own, layout.heading(from.node(), to.node())) > 120;
  }
}
