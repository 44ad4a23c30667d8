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

  Place move(RandomPlaces places) {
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
        && !layout.linksFrom(here).isEmpty()) {
      return layout.place(choices.pick(layout.linksFrom(here)).to());
    }
    if (trip != null
        && trip.getSmooth()
        && layout instanceof ReferenceGrid grid
        && choices.chance(0.4)) {
      return partOfTheWay(grid);
    }
    index =
        Math.max(
            0, Math.min(path.size() - 1, index + choices.oneOf(1, 1, 1, 1, 1, 1, 0, -1, -2, 2, 4)));
    return path.get(index);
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
