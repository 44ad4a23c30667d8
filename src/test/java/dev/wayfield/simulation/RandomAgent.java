package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import java.util.List;
import java.util.Set;

/** An agent that mostly does as it is told, but also skips ahead, steps back and strays. */
final class RandomAgent {
  final String name;
  private final SeededRandom choices;
  private RouteRequest trip;
  private List<Place> path = List.of();
  private int index;
  private Place next;
  private Place lastPlace;

  RandomAgent(String name, SeededRandom choices) {
    this.name = name;
    this.choices = choices;
  }

  /** Its standing request, or null. */
  RouteRequest trip() {
    return trip;
  }

  List<Place> routeAhead() {
    return path.subList(index, path.size());
  }

  void ask(RouteRequest request) {
    if (request.getFollow()) {
      trip = request;
      path = List.of();
      index = 0;
      next = null;
    }
  }

  void hear(ObservedAnswer reply) {
    if (trip == null || !trip.getId().equals(reply.request())) {
      return;
    }
    if (reply.path() != null) {
      path = reply.path().getPath();
      index = 0;
    }
    next = reply.step() == null ? null : reply.step().getNext();
    if (Set.of(Status.INVALID, Status.EXPIRED, Status.CANCELLED).contains(reply.status())
        || (reply.status() == Status.ARRIVED && trip.getChase() == null)) {
      trip = null;
    }
  }

  /** Where it last was, or null. */
  Place lastPlace() {
    return lastPlace;
  }

  Place move(RandomPlaces places) {
    lastPlace = step(places);
    boolean isNoisy = trip != null && trip.getTolerance() != null && lastPlace.getX() != null;
    if (!isNoisy || choices.chance(0.2)) {
      return lastPlace;
    }
    Place fix = places.near(lastPlace, choices.oneOf(0.5, 0.99, 0.99, 2.0) * trip.getTolerance());
    fix.setHeading(lastPlace.getHeading());
    return fix;
  }

  private Place step(RandomPlaces places) {
    if (choices.chance(0.1) || (path.isEmpty() && next == null)) {
      return places.forAgent(trip == null ? 0 : Math.max(0, trip.getRadius()));
    }
    if (path.isEmpty()) {
      return next;
    }
    ReferenceLayout layout = places.map().layout;
    int here = layout.locate(path.get(index));
    if (here != ReferenceLayout.NOWHERE
        && choices.chance(path.size() == 1 ? 0.8 : 0.1)
        && !layout.arcsFrom(here).isEmpty()) {
      return layout.place(choices.pick(layout.arcsFrom(here)).to());
    }
    if (index + 1 < path.size()
        && Points.distance(path.get(index), path.get(index + 1)) > 0
        && path.get(index + 1).getLink() == null
        && choices.chance(0.4)) {
      if (places.betweenNodes()) {
        Place point = Points.between(path.get(index), path.get(index + 1), choices.real(0, 1));
        return places.headed(point, Points.heading(path.get(index), path.get(index + 1)));
      }
      if (trip != null && trip.getSmooth() && layout.isGrid() && here != ReferenceLayout.NOWHERE) {
        return partOfTheWay(layout.gridOf(here));
      }
    }
    index =
        Math.max(
            0, Math.min(path.size() - 1, index + choices.oneOf(1, 1, 1, 1, 1, 1, 0, -1, -2, 2, 4)));
    return places.atTimesFacing(
        path.get(index), Points.heading(path.get(Math.max(0, index - 1)), path.get(index)));
  }

  /** The cell at some point of the line to the next corner. */
  private Place partOfTheWay(ReferenceGrid grid) {
    int from = grid.locate(path.get(index));
    int to = grid.locate(path.get(Math.min(index + 1, path.size() - 1)));
    double share = choices.real(0, 1);
    return grid.place(
        (int) Math.round(grid.column(from) + share * (grid.column(to) - grid.column(from))),
        (int) Math.round(grid.row(from) + share * (grid.row(to) - grid.row(from))));
  }
}
