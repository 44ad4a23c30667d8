package dev.wayfield.engine.fleet;

import dev.wayfield.engine.router.Router;
import dev.wayfield.engine.trips.TripHandler;
import dev.wayfield.engine.trips.TripView;
import dev.wayfield.events.Place;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.events.internal.StoredMember;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.routing.fleet.Itinerary;
import dev.wayfield.routing.fleet.Member;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.leg.NodeLeg;
import dev.wayfield.routing.path.Route;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A member's itinerary, from its map and its trip. It keeps what it has looked up until it is
 * reset.
 */
final class TripItinerary implements Itinerary {
  private final FleetMap map;
  private final StoredMember member;
  private final TripHandler trips;
  private final Router router;
  private boolean tripIsKnown;
  private @Nullable TripView trip;
  private @Nullable Network network;
  private @Nullable List<Spot> route;

  TripItinerary(FleetMap map, StoredMember member, TripHandler trips, Router router) {
    this.map = map;
    this.member = member;
    this.trips = trips;
    this.router = router;
  }

  /** Its trip was evaluated. */
  void resetRoute() {
    tripIsKnown = false;
    trip = null;
    route = null;
  }

  /** Its map was edited, or it has another trip or none. */
  void reset() {
    resetRoute();
    network = null;
  }

  /** Null if it has none that is under way. */
  @Nullable TripView trip() {
    if (!tripIsKnown) {
      Long ticket = member.getTicket();
      trip = ticket == null ? null : trips.view(ticket);
      tripIsKnown = true;
    }
    return trip;
  }

  @Override
  public Network network() {
    if (network == null) {
      TripView open = trip();
      network =
          open != null && open.route() != null
              ? open.request().network(view())
              : view().network(profile());
    }
    return network;
  }

  @Override
  public Network withoutClosures() {
    return view().withoutClosures(profile());
  }

  @Override
  public @Nullable TurnCosts turns() {
    return TurnCosts.of(map.layout(), profile(), map.agentOf(member).turnCost());
  }

  @Override
  public List<Spot> route() {
    if (route == null) {
      TripView open = trip();
      Route whole = open == null ? null : open.route();
      route =
          open == null || whole == null
              ? List.of()
              : spotsOf(whole.legs().get(open.position().leg()), open.position().offset());
    }
    return route;
  }

  @Override
  public List<Spot> routeFrom(Spot start, Approach approach) {
    TripView open = trip();
    List<Spot> own = route();
    if (open == null || own.isEmpty()) {
      return List.of();
    }
    Place stop = RecordCopies.shallowCopy(own.get(own.size() - 1).place(), new Place());
    stop.setLink(null);
    Place goal = isOnLastLeg() ? open.request().request().getTo() : null;
    stop.setHeading(goal == null ? null : goal.getHeading());
    Leg leg =
        router.legTo(open.request(), view(), map.layout().place(start.node()), approach, stop);
    return leg == null ? List.of() : spotsOf(leg, 0);
  }

  /** The node of its next stop, or the one that leads to it along an edge. */
  int goal() {
    TripView open = trip();
    Route whole = open == null ? null : open.route();
    if (open == null || whole == null || whole.isEnd(open.position())) {
      return Member.NO_GOAL;
    }
    Snap end = whole.legs().get(open.position().leg()).last();
    return end.edge() == null ? end.node() : end.edge().from();
  }

  /** Whether it has no stop left before its goal. */
  boolean isOnLastLeg() {
    TripView open = trip();
    return open == null
        || open.route() == null
        || open.position().leg() + 1 == open.route().legs().size();
  }

  private List<Spot> spotsOf(Leg leg, double offset) {
    Layout layout = map.layout();
    if (leg instanceof NodeLeg) {
      // A route of cells is long, and mostly only its start is looked at.
      return new AbstractList<>() {
        @Override
        public Spot get(int index) {
          return Spot.at(layout, leg.nodes()[(int) offset + index], null);
        }

        @Override
        public int size() {
          return leg.nodes().length - (int) offset;
        }
      };
    }
    List<Place> places = new ArrayList<>(List.of(layout.place(leg.pointAt(offset))));
    leg.addPlaces(offset, Double.POSITIVE_INFINITY, places);
    return places.stream().map(place -> Spot.of(layout, place)).toList();
  }

  private LiveMap view() {
    return map.views().seenBy(member.getProfile());
  }

  private Profile profile() {
    try {
      return map.layout().profile(map.agentOf(member));
    } catch (MapException e) {
      // It is too large for this map to route, so its trips are refused. It keeps its whole disc.
      return Profile.POINT;
    }
  }
}
