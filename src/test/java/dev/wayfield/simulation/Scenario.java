package dev.wayfield.simulation;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.simulation.RandomMaps.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The events of one seed. They depend on the answers so far, since agents follow their routes. */
final class Scenario {
  private static final long DAY_MS = 86_400_000;

  /** A map's name, with the generators of its style. */
  private record Site(String name, RandomChanges changes, RandomRequests requests) {}

  final Settings settings;
  private final Dice dice;
  private final Atlas atlas;
  private final List<Site> sites = new ArrayList<>();
  private final List<Walker> walkers = new ArrayList<>();
  private final Map<String, ReferenceMap> lastSeen = new HashMap<>();
  private final Set<String> placed = new HashSet<>();
  private final double changeShare;
  private long now;
  private int drawn;

  /** The caller must keep the expected maps up to date. */
  Scenario(long seed, Atlas atlas, boolean forMeshes) {
    this.atlas = atlas;
    dice = new Dice(seed);
    settings =
        Events.settings(
            dice.oneOf(0L, 600L, 2_000L, 8_000L, 1L << 28, 1L << 28),
            dice.oneOf(1L, 50L, 10_000_000L, 10_000_000L));
    changeShare = dice.oneOf(0.05, 0.2, 0.4);
    Kind kind =
        forMeshes
            ? Kind.TILES
            : dice.chance(0.7)
                ? Kind.GRID
                : dice.oneOf(Kind.ROADS, Kind.PRICED_ROADS, Kind.NETWORK);
    for (String name : dice.chance(0.2) ? List.of("m", "annex") : List.of("m")) {
      var style = new RandomMaps(dice, kind);
      sites.add(
          new Site(name, new RandomChanges(dice, name, style), new RandomRequests(dice, style)));
    }
    for (int count = dice.between(2, 7); walkers.size() < count; ) {
      walkers.add(new Walker("a" + walkers.size(), dice));
    }
  }

  EventRecord next() {
    drawn++;
    if (now == 0) {
      now = DAY_MS;
      return Events.clock(now);
    }
    Walker walker = dice.pick(walkers);
    Site site = dice.pick(sites);
    if (atlas.map(site.name()) != null) {
      lastSeen.put(site.name(), atlas.map(site.name()));
    }
    if (!lastSeen.containsKey(site.name())
        || dice.chance(atlas.map(site.name()) == null ? 0.5 : changeShare)) {
      return change(site);
    }
    if (dice.chance(0.06)) {
      return tick();
    }
    if (dice.chance(0.02)) {
      return leave(walker);
    }
    return dice.chance(walker.trip() == null ? 0.7 : 0.1)
        ? request(walker, site)
        : move(walker, site);
  }

  void hear(List<EventRecord> outputs) {
    for (Reply reply : Reply.among(outputs)) {
      walkers.forEach(walker -> walker.hear(reply));
    }
  }

  private MapChange change(Site site) {
    List<Place> routes = walkers.stream().flatMap(walker -> walker.routeAhead().stream()).toList();
    MapChange change = site.changes().next(atlas.map(site.name()), routes);
    change.setId("c" + drawn);
    return change;
  }

  /**
   * Time passes in steps too small to make anybody idle, or in one step that makes every agent
   * idle.
   */
  private AgentPosition tick() {
    if (dice.chance(0.02)) {
      now += DAY_MS;
      placed.clear();
    } else {
      now += dice.chance(0.1) ? Case.WAIT_MS + 100 : dice.between(1, 40) * 100L;
    }
    return Events.clock(now);
  }

  private EventRecord leave(Walker walker) {
    if (dice.chance(0.5)) {
      return Events.request(walker.name, null).setCancel(true).build();
    }
    placed.remove(walker.name);
    return Events.gone(walker.name);
  }

  private RouteRequest request(Walker walker, Site site) {
    String other = dice.pick(walkers.stream().filter(each -> each != walker).toList()).name;
    RouteRequest request =
        site.requests()
            .next(
                Events.request(walker.name, site.name()).setId("q" + drawn),
                places(site.name()),
                other);
    if (!request.getFollow()
        && request.getFrom() != null
        && request.getChase() == null
        && dice.chance(0.2)) {
      request.setMinMapVersion(atlas.changesHandled() + dice.between(0, 2));
    }
    walker.ask(request);
    return request;
  }

  private AgentPosition move(Walker walker, Site site) {
    RouteRequest trip = walker.trip();
    String map = trip == null || dice.chance(0.02) ? site.name() : trip.getMap();
    Place at = walker.move(places(map));
    // The contract does not say from which point of a cell to snap, or to join a smooth line.
    boolean cellSuffices =
        walkers.stream()
            .map(Walker::trip)
            .allMatch(t -> t == null || (t.getSnap() == 0 && !t.getSmooth()));
    AgentPosition position =
        Events.position(
            walker.name, map, cellSuffices && dice.chance(0.2) ? places(map).roughly(at) : at);
    if (!placed.add(walker.name) && dice.chance(0.02)) {
      position.setTime(1L);
    }
    return position;
  }

  private RandomPlaces places(String map) {
    return new RandomPlaces(dice, lastSeen.get(map));
  }
}
