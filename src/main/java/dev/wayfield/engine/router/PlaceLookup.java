package dev.wayfield.engine.router;

import static java.util.Objects.requireNonNull;

import dev.wayfield.engine.tables.TableKey;
import dev.wayfield.events.Place;
import dev.wayfield.map.Floors;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.SnapSeeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.Approach;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.map.turn.TurnNetwork;
import dev.wayfield.routing.path.ClosureExits;
import dev.wayfield.routing.path.LegEnd;
import dev.wayfield.routing.path.Waypoint;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks up many places for one agent, each once. Any two of them lie where {@link Waypoints} would
 * put them in a request for that pair.
 */
public final class PlaceLookup {
  /** About the work of matching a place, or of setting up a route. */
  public static final int WORK_PER_MATCH = 100;

  /** The two ends of one route. */
  public record Ends(Origin origin, Destination destination) {}

  /** A source, a target or a named goal, with its matches. */
  public final class Endpoint<T> {
    private final @Nullable Place place;
    private final List<Snap> matches;
    private final boolean onIsland;
    private final Function<List<Snap>, T> locator;
    private final T usual;
    private final Map<List<Snap>, T> moved = new HashMap<>();

    private Endpoint(@Nullable Place place, List<Snap> matches, Function<List<Snap>, T> locator) {
      this.place = place;
      this.matches = matches;
      this.locator = locator;
      onIsland = places.isOnIsland(matches);
      usual = locator.apply(matches);
    }

    /** Where it lies, unless it is on an island that gives no route. */
    public T usual() {
      return usual;
    }

    /** If so, finding the {@link #ends} of a route takes about as long as matching a place. */
    public boolean isOnIsland() {
      return onIsland;
    }

    private T at(List<Snap> chosen) {
      return chosen.equals(matches) ? usual : moved.computeIfAbsent(chosen, locator);
    }
  }

  private final PlaceMatcher places;
  private final Network network;

  /** Null if all turns are free. */
  private final @Nullable TurnCosts turns;

  private final StateNetwork states;
  private final Map<String, Endpoint<Destination>> goals = new HashMap<>();

  /** The request stands for the agent, and must be valid on this map. */
  public PlaceLookup(ValidatedRequest agent, LiveMap map) {
    places = PlaceMatcher.of(agent, map);
    network = places.network;
    turns = TurnCosts.of(places.layout, places.profile, places.agent.turnCost());
    states = turns == null ? network : turns.on(network);
  }

  /** What the seeds of its places are states of. */
  public StateNetwork states() {
    return states;
  }

  /** {@code what} names it in a message. */
  public Endpoint<Origin> source(String what, Place place) {
    return Floors.isUnknown(place, places.layout)
        ? new Endpoint<>(place, List.of(), none -> Origin.unusable(noFloor(what, place)))
        : new Endpoint<>(place, places.match(place), matched -> origin(what, place, matched));
  }

  public Endpoint<Destination> target(String what, Place place) {
    if (Floors.isUnknown(place, places.layout)) {
      return unusable(noFloor(what, place));
    }
    return new Endpoint<>(
        place,
        places.match(place),
        matched ->
            destination(
                places.destination(what, place, matched, List.of()), headingOf(place), null));
  }

  public Endpoint<Destination> goal(String name) {
    return goals.computeIfAbsent(name, this::findGoal);
  }

  private Endpoint<Destination> findGoal(String name) {
    if (places.map.goal(name, places.agent.profile()) == null) {
      return unusable(Preconditions.noGoal(name, places.map));
    }
    return new Endpoint<>(
        null,
        places.matchNamed(name),
        nodes -> destination(places.named(name, List.of()), Headings.ANY, name));
  }

  public Ends ends(Endpoint<Origin> source, Endpoint<Destination> target) {
    if (!source.onIsland && !target.onIsland) {
      return new Ends(source.usual, target.usual);
    }
    List<List<Snap>> matches = Arrays.asList(source.matches, target.matches);
    places.avoidIslands(Arrays.asList(source.place, target.place), matches);
    return new Ends(source.at(matches.get(0)), target.at(matches.get(1)));
  }

  /** Where a source lies, and where its routes to the mainland start if that is elsewhere. */
  public List<Origin> originsOf(Endpoint<Origin> source) {
    Stream<Origin> onMainland =
        places.mainlandFor(requireNonNull(source.place), source.matches).stream()
            .map(point -> source.at(List.of(point)));
    return Stream.concat(Stream.of(source.usual), onMainland).toList();
  }

  /** Starts a search for the ways out of the closure that a source lies in. */
  public ClosureExits.Search exitsFrom(
      Endpoint<Origin> source, Origin enclosed, ClosureExits exits) {
    Snap start = enclosed.points().get(0);
    return turns == null
        ? exits.search(network, places.withoutClosures(), start)
        : exits.search(
            network,
            turns.on(places.withoutClosures()),
            start,
            approachAt(requireNonNull(source.place)));
  }

  private Origin origin(String what, Place place, List<Snap> matched) {
    PlaceMatcher.Located start = places.start(what, place, matched);
    if (start.refusal() != null) {
      return Origin.unusable(start.refusal().message());
    }
    List<Snap> points = start.waypoint().points();
    var seeds = new Seeds.Builder();
    for (Snap point : points) {
      if (SnapSeeds.isOpen(network, point)) {
        seeds.addAll(
            states instanceof TurnNetwork withTurns
                ? withTurns.leaving(point, approachAt(place))
                : SnapSeeds.leaving(network, point),
            0);
      }
    }
    return new Origin(
        points,
        seeds.build(),
        SnapSeeds.isClosedOnlyIn(network, places::withoutClosures, points.get(0)),
        null);
  }

  private Destination destination(
      PlaceMatcher.Located located, double heading, @Nullable String name) {
    if (located.refusal() != null) {
      return Destination.unusable(places.layout, located.refusal().message());
    }
    Waypoint waypoint = located.waypoint();
    TableKey key = tableKey(waypoint, heading, located.moved() ? null : name);
    if (!(states instanceof TurnNetwork withTurns)) {
      return new Destination(waypoint, List.of(), waypoint.seeds(network), key, null);
    }
    List<LegEnd> ends = LegEnd.at(waypoint, heading, network);
    var seeds = new Seeds.Builder();
    ends.forEach(end -> seeds.addAll(end.seeds(withTurns), end.rest(withTurns)));
    return new Destination(waypoint, ends, seeds.build(), key, null);
  }

  private @Nullable TableKey tableKey(Waypoint waypoint, double heading, @Nullable String name) {
    if (name != null) {
      return places.tableKey(TableKey.ofName(name));
    }
    if (waypoint.points().size() != 1 || !LegEnd.linksInto(waypoint, heading, network).isEmpty()) {
      return null;
    }
    Snap point = waypoint.points().get(0);
    return places.tableKey(
        turns == null ? TableKey.ofPoint(point) : TableKey.ofPoint(point, heading));
  }

  private Endpoint<Destination> unusable(String fault) {
    return new Endpoint<>(null, List.of(), none -> Destination.unusable(places.layout, fault));
  }

  private Approach approachAt(Place place) {
    return Approach.UNKNOWN.facing(headingOf(place));
  }

  private double headingOf(Place place) {
    return turns == null ? Headings.ANY : turns.heading(place);
  }

  private String noFloor(String what, Place place) {
    return what + ": " + Floors.unknown(place.getFloor(), places.layout);
  }
}
