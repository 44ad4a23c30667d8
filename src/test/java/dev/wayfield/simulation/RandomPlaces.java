package dev.wayfield.simulation;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Places and areas on one map. */
record RandomPlaces(SeededRandom choices, ReferenceMap map) {

  /** The length of a typical step. */
  double unit() {
    return map.layout instanceof ReferenceGrid grid ? grid.resolution : 2;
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
    int place = choices.below(map.layout.size());
    for (int tries = choices.chance(0.9) ? 8 : 0;
        tries > 0 && !map.network(radius, null).isOpen(place);
        tries--) {
      place = choices.below(map.layout.size());
    }
    return map.layout.place(place);
  }

  Place offMap() {
    return map.layout instanceof ReferenceGrid grid
        ? grid.place(choices.oneOf(-1, -2, grid.width), choices.below(grid.height))
        : EventBuilders.node("nowhere");
  }

  /** The same place as a real agent reports it: somewhere in its cell. */
  Place roughly(Place place) {
    if (place.getX() == null || map.layout instanceof ReferenceGraph) {
      return place;
    }
    double corner = map.layout instanceof ReferenceGrid grid && !grid.hasFrame() ? 0.5 : 0;
    return EventBuilders.at(
        place.getX() + corner + choices.real(-0.4, 0.4) * unit(),
        place.getY() + corner + choices.real(-0.4, 0.4) * unit());
  }

  /** An area around a place, which must be on the map. */
  Area areaAround(Place centre) {
    boolean hasCoordinates = centre.getX() != null;
    int shape = choices.below(10);
    var area = new Area(List.of(), null, List.of(), List.of(), null);
    if (hasCoordinates && shape < 3) {
      area.setBox(box(centre));
    } else if (hasCoordinates && shape == 3) {
      area.setPolygon(polygon(centre));
    } else if (map.layout instanceof ReferenceGraph && shape < 7) {
      area.setEdges(choices.several(1, 3, () -> edgeNear(centre)));
    } else {
      area.setPlaces(List.of(centre));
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
            map.layout instanceof ReferenceGrid && choices.chance(0.5)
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
    List<ReferenceLayout.Link> near = map.layout.linksFrom(map.layout.locate(centre));
    ReferenceLayout.Link link = choices.pick(near.isEmpty() ? map.layout.links() : near);
    return new EdgeRef(
        map.layout.place(link.from()).getNode(), map.layout.place(link.to()).getNode());
  }
}
