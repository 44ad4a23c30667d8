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
import java.util.Objects;
import java.util.Set;

/** The events of one seed. They depend on the answers so far, since agents follow their routes. */
final class Scenario {
  private static final long DAY_MS = 86_400_000;

  /** A map's name, with the generators of its style. */
  private record Site(String name, RandomChanges changes, RandomRequests requests) {}

  final Settings settings;
  private final SeededRandom choices;
  private final ReferenceMaps expectedMaps;
  private final List<Site> sites = new ArrayList<>();
  private final List<RandomAgent> randomAgents = new ArrayList<>();
  private final Map<String, ReferenceMap> lastSeen = new HashMap<>();
  private final Set<String> placed = new HashSet<>();
  private final double changeShare;
  private long now;
  private int drawn;

  /** The caller must keep the expected maps up to date. */
  Scenario(long seed, ReferenceMaps expectedMaps, boolean forMeshes) {
    this.expectedMaps = expectedMaps;
    choices = new SeededRandom(seed);
    settings =
        EventBuilders.settings(
            choices.oneOf(0L, 600L, 2_000L, 8_000L, 1L << 28, 1L << 28),
            choices.oneOf(1L, 50L, 10_000_000L, 10_000_000L));
    changeShare = choices.oneOf(0.05, 0.2, 0.4);
    Kind kind =
        forMeshes
            ? Kind.TILES
            : choices.chance(0.55)
                ? Kind.GRID
                : choices.oneOf(Kind.ROADS, Kind.ROADS, Kind.PRICED_ROADS, Kind.NETWORK);
    for (String name : choices.chance(0.2) ? List.of("m", "annex") : List.of("m")) {
      var style = new RandomMaps(choices, kind);
      sites.add(
          new Site(
              name, new RandomChanges(choices, name, style), new RandomRequests(choices, style)));
    }
    for (int count = choices.between(2, 7); randomAgents.size() < count; ) {
      randomAgents.add(new RandomAgent("a" + randomAgents.size(), choices));
    }
  }

  EventRecord next() {
    drawn++;
    if (now == 0) {
      now = DAY_MS;
      return EventBuilders.clock(now);
    }
    RandomAgent randomAgent = choices.pick(randomAgents);
    Site site = choices.pick(sites);
    if (expectedMaps.map(site.name()) != null) {
      lastSeen.put(site.name(), expectedMaps.map(site.name()));
    }
    if (!lastSeen.containsKey(site.name())
        || choices.chance(expectedMaps.map(site.name()) == null ? 0.5 : changeShare)) {
      return change(site);
    }
    if (choices.chance(0.06)) {
      return tick();
    }
    if (choices.chance(0.02)) {
      return leave(randomAgent);
    }
    return choices.chance(randomAgent.trip() == null ? 0.7 : 0.1)
        ? request(randomAgent, site)
        : move(randomAgent, site);
  }

  void hear(List<EventRecord> outputs) {
    for (ObservedAnswer reply : ObservedAnswer.among(outputs)) {
      randomAgents.forEach(randomAgent -> randomAgent.hear(reply));
    }
  }

  private MapChange change(Site site) {
    List<Place> routes =
        randomAgents.stream().flatMap(randomAgent -> randomAgent.routeAhead().stream()).toList();
    MapChange change = site.changes().next(expectedMaps.map(site.name()), routes);
    change.setId("c" + drawn);
    return change;
  }

  /**
   * Time passes in steps too small to make anybody idle, or in one step that makes every agent
   * idle.
   */
  private AgentPosition tick() {
    if (choices.chance(0.02)) {
      now += DAY_MS;
      placed.clear();
    } else {
      now += choices.chance(0.1) ? RequestChecker.WAIT_MS + 100 : choices.between(1, 40) * 100L;
    }
    return EventBuilders.clock(now);
  }

  private EventRecord leave(RandomAgent randomAgent) {
    if (choices.chance(0.5)) {
      return EventBuilders.request(randomAgent.name, null).setCancel(true).build();
    }
    placed.remove(randomAgent.name);
    return EventBuilders.gone(randomAgent.name);
  }

  private RouteRequest request(RandomAgent randomAgent, Site site) {
    String other =
        choices.pick(randomAgents.stream().filter(each -> each != randomAgent).toList()).name;
    RouteRequest request =
        site.requests()
            .next(
                EventBuilders.request(randomAgent.name, site.name()).setId("q" + drawn),
                places(site.name()),
                other);
    if (!request.getFollow()
        && request.getFrom() != null
        && request.getChase() == null
        && choices.chance(0.2)) {
      request.setMinMapVersion(expectedMaps.changesHandled() + choices.between(0, 2));
    }
    randomAgent.ask(request);
    return request;
  }

  private AgentPosition move(RandomAgent randomAgent, Site site) {
    RouteRequest trip = randomAgent.trip();
    String map = trip == null || choices.chance(0.02) ? site.name() : trip.getMap();
    Place before = randomAgent.lastPlace();
    Place at = randomAgent.move(places(map));
    boolean staysOnFloor = before == null || Objects.equals(before.getFloor(), at.getFloor());
    // The contract does not say from which point of a cell to snap, or to join a smooth line.
    boolean cellSuffices =
        randomAgents.stream()
            .map(RandomAgent::trip)
            .allMatch(t -> t == null || (t.getSnap() == 0 && !t.getSmooth()));
    AgentPosition position =
        EventBuilders.position(
            randomAgent.name,
            map,
            cellSuffices && lastSeen.get(map).layout.isGrid() && choices.chance(0.2)
                ? places(map).roughly(at)
                : at);
    if (choices.chance(0.2) && trip != null && staysOnFloor) {
      position.setAt(Place.newBuilder(position.getAt()).setFloor(null).build());
    }
    if (!placed.add(randomAgent.name) && choices.chance(0.02)) {
      position.setTime(1L);
      // Three such positions in a row would mean that its clock was set back.
      placed.remove(randomAgent.name);
    }
    return position;
  }

  private RandomPlaces places(String map) {
    Site site = sites.stream().filter(each -> each.name().equals(map)).findFirst().orElseThrow();
    return site.changes().style().places(lastSeen.get(map));
  }
}
