package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Place;
import dev.wayfield.simulation.ReferenceLayout.Arc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Places and areas on one map. */
record RandomPlaces(
    SeededRandom choices, ReferenceMap map, boolean betweenNodes, double headingShare) {

  /** The length of a typical step. */
  double unit() {
    return map.layout.isGrid() ? map.layout.grids().get(0).resolution : 2;
  }

  /** Any place, as answers write it. */
  Place any() {
    return map.layout.place(choices.below(map.layout.size()));
  }

  /** Mostly a place where an agent of this radius can stand, and seldom one off the map. */
  Place forAgent(double radius) {
    if (choices.chance(0.02)) {
      return offMap();
    }
    if (betweenNodes && choices.chance(0.6)) {
      return nearAnEdge();
    }
    int place = choices.below(map.layout.size());
    for (int tries = choices.chance(0.9) ? 8 : 0;
        tries > 0 && !map.network(ReferenceAgent.ofSize(radius), null).isOpen(place);
        tries--) {
      place = choices.below(map.layout.size());
    }
    return atTimesFacing(map.layout.place(place), Double.NaN);
  }

  /** A cell or node, which at times has a heading. That is mostly near the true one, if any is. */
  Place atTimesFacing(Place place, double truth) {
    if (!choices.chance(headingShare)) {
      return place;
    }
    double heading =
        Double.isNaN(truth) || choices.chance(0.2)
            ? heading()
            : truth + choices.oneOf(0.0, choices.real(-50, 50));
    return Place.newBuilder(place).setHeading(heading).build();
  }

  /** Mostly a direction of a grid's steps, where angles tie. */
  double heading() {
    return choices.chance(0.7) ? 45 * choices.between(-4, 8) : choices.real(0, 360);
  }

  private Place nearAnEdge() {
    Arc arc = choices.pick(map.layout.arcs());
    Place on =
        Points.between(
            map.layout.place(arc.from()),
            map.layout.place(arc.to()),
            choices.oneOf(0.0, choices.real(0, 1), choices.real(0, 1)));
    return headed(
        choices.chance(0.5) ? on : near(on, choices.oneOf(0.1, 0.5, 3.0)), map.layout.heading(arc));
  }

  /** At times gives a place a heading, which is mostly near the true one. */
  Place headed(Place place, double truth) {
    if (choices.chance(0.6)) {
      return place;
    }
    double heading =
        Double.isNaN(truth) || choices.chance(0.2)
            ? choices.real(-360, 720)
            : truth + choices.real(-60, 60);
    return Place.newBuilder(place).setHeading(heading).build();
  }

  /** A point within some distance of a place. */
  Place near(Place place, double distance) {
    return Points.toward(place, choices.real(0, 360), choices.real(0.01, 1) * distance);
  }

  Place offMap() {
    if (!map.layout.isGrid()) {
      return betweenNodes && choices.chance(0.5)
          ? Points.beside(any(), 100, 100)
          : EventBuilders.node("nowhere");
    }
    ReferenceGrid grid = choices.pick(map.layout.grids());
    return grid.place(choices.oneOf(-1, -2, grid.width), choices.below(grid.height));
  }

  /** The same place as a real agent reports it: somewhere in its cell, or near its node. */
  Place roughly(Place place) {
    int found = map.layout.locate(place);
    if (place.getX() == null || found == ReferenceLayout.NOWHERE) {
      return place;
    }
    ReferenceGrid grid = map.layout.isGrid() ? map.layout.gridOf(found) : null;
    double corner = grid != null && !grid.hasFrame() ? 0.5 : 0;
    double unit = grid == null ? unit() : grid.resolution;
    return Points.beside(
        place,
        place.getX() + corner + choices.real(-0.4, 0.4) * unit,
        place.getY() + corner + choices.real(-0.4, 0.4) * unit);
  }

  /** An area around a place, which must be on the map. */
  Area areaAround(Place centre) {
    boolean hasCoordinates = centre.getX() != null;
    int shape = choices.below(10);
    var area = new Area(List.of(), null, List.of(), List.of(), null, null);
    area.setFloor(choices.chance(0.02) ? null : centre.getFloor());
    if (hasCoordinates && shape < 3) {
      area.setBox(box(centre));
    } else if (hasCoordinates && shape == 3) {
      area.setPolygon(polygon(centre));
    } else if (map.layout instanceof ReferenceGraph && shape < 7) {
      area.setEdges(choices.several(1, 3, () -> edgeNear(centre)));
    } else {
      area.setPlaces(
          List.of(
              betweenNodes && choices.chance(0.3)
                  ? near(centre, choices.oneOf(1.0, 8.0))
                  : centre));
    }
    if (choices.chance(0.25)) {
      area.setPlaces(choices.several(1, 4, this::any));
    }
    return area;
  }

  private Box box(Place centre) {
    double reach = unit() * (choices.chance(0.1) ? 8 : 2);
    DoubleSupplier offset =
        () ->
            map.layout.isGrid() && choices.chance(0.5)
                ? choices.between(-4, 4) * unit() / 2
                : choices.real(-reach, reach) + 0.00003;
    double x = centre.getX() + offset.getAsDouble();
    double y = centre.getY() + offset.getAsDouble();
    return new Box(x, y, x + side(), y + side());
  }

  private double side() {
    return choices.oneOf(-1, 1)
        * unit()
        * (choices.chance(0.5) ? choices.between(1, 2) : choices.real(0.1, 3));
  }

  /** Corners in order of their angle make a simple polygon, convex or not. */
  private List<Place> polygon(Place centre) {
    int count = choices.between(3, 6);
    List<Place> corners = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      double angle = 2 * Math.PI * (i + choices.real(0, 0.4)) / count;
      double reach = choices.real(0.3, 2.5) * unit();
      corners.add(
          EventBuilders.at(
              centre.getX() + reach * Math.cos(angle), centre.getY() + reach * Math.sin(angle)));
    }
    return corners;
  }

  private EdgeRef edgeNear(Place centre) {
    List<ReferenceLayout.Arc> near = map.layout.arcsFrom(map.layout.locate(centre));
    ReferenceLayout.Arc arc = choices.pick(near.isEmpty() ? map.layout.arcs() : near);
    return new EdgeRef(
        map.layout.place(arc.from()).getNode(), map.layout.place(arc.to()).getNode(), null);
  }
}
