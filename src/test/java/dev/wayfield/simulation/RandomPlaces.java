package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Places and areas on one map. */
record RandomPlaces(Dice dice, ReferenceMap map) {

  /** The length of a typical step. */
  double unit() {
    return map.terrain instanceof GridTerrain grid ? grid.resolution : 2;
  }

  /** Any place, as answers write it. */
  Place any() {
    return map.terrain.place(dice.below(map.terrain.size()));
  }

  /** Mostly a place where an agent of this radius can stand, and seldom one off the map. */
  Place forAgent(double radius) {
    if (dice.chance(0.02)) {
      return offMap();
    }
    int place = dice.below(map.terrain.size());
    for (int tries = dice.chance(0.9) ? 8 : 0;
        tries > 0 && !map.floor(radius, null).isOpen(place);
        tries--) {
      place = dice.below(map.terrain.size());
    }
    return map.terrain.place(place);
  }

  Place offMap() {
    return map.terrain instanceof GridTerrain grid
        ? grid.place(dice.oneOf(-1, -2, grid.width), dice.below(grid.height))
        : Events.node("nowhere");
  }

  /** The same place as a real agent reports it: somewhere in its cell, or near its node. */
  Place roughly(Place place) {
    if (place.getX() == null) {
      return place;
    }
    double corner = map.terrain instanceof GridTerrain grid && !grid.hasFrame() ? 0.5 : 0;
    return Events.at(
        place.getX() + corner + dice.real(-0.4, 0.4) * unit(),
        place.getY() + corner + dice.real(-0.4, 0.4) * unit());
  }

  /** An area around a place, which must be on the map. */
  Area areaAround(Place centre) {
    boolean hasCoordinates = centre.getX() != null;
    int shape = dice.below(10);
    var area = new Area(List.of(), null, List.of(), List.of());
    if (hasCoordinates && shape < 3) {
      area.setBox(box(centre));
    } else if (hasCoordinates && shape == 3) {
      area.setPolygon(polygon(centre));
    } else if (map.terrain instanceof GraphTerrain && shape < 7) {
      area.setEdges(dice.several(1, 3, () -> edgeNear(centre)));
    } else {
      area.setPlaces(List.of(centre));
    }
    if (dice.chance(0.25)) {
      area.setPlaces(dice.several(1, 4, this::any));
    }
    return area;
  }

  private Box box(Place centre) {
    double reach = unit() * (dice.chance(0.1) ? 8 : 2);
    DoubleSupplier offset =
        () ->
            map.terrain instanceof GridTerrain && dice.chance(0.5)
                ? dice.between(-4, 4) * unit() / 2
                : dice.real(-reach, reach) + 0.00003;
    double x = centre.getX() + offset.getAsDouble();
    double y = centre.getY() + offset.getAsDouble();
    return new Box(x, y, x + side(), y + side());
  }

  private double side() {
    return dice.oneOf(-1, 1) * unit() * (dice.chance(0.5) ? dice.between(1, 2) : dice.real(0.1, 3));
  }

  /** Corners in order of their angle make a simple polygon, convex or not. */
  private List<Place> polygon(Place centre) {
    int count = dice.between(3, 6);
    List<Place> corners = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      double angle = 2 * Math.PI * (i + dice.real(0, 0.4)) / count;
      double reach = dice.real(0.3, 2.5) * unit();
      corners.add(
          Events.at(
              centre.getX() + reach * Math.cos(angle), centre.getY() + reach * Math.sin(angle)));
    }
    return corners;
  }

  private EdgeRef edgeNear(Place centre) {
    List<Terrain.Link> near = map.terrain.linksFrom(map.terrain.locate(centre));
    Terrain.Link link = dice.pick(near.isEmpty() ? map.terrain.links() : near);
    return new EdgeRef(
        map.terrain.place(link.from()).getNode(), map.terrain.place(link.to()).getNode());
  }
}
