package dev.wayfield.simulation;

import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.simulation.RandomMaps.Kind;
import java.util.ArrayList;
import java.util.List;

/** Changes, trips and queries on one random map of any kind. */
final class RandomQueries {
  static final String MAP = "m";

  final SeededRandom choices;
  final ReferenceMaps maps = new ReferenceMaps();
  final boolean onMesh;
  private final RandomMaps style;
  private final RandomChanges changes;
  private final List<Place> popular = new ArrayList<>();
  private int drawn;

  RandomQueries(long seed, Kind kind) {
    choices = new SeededRandom(seed);
    onMesh = kind == Kind.TILES;
    style = new RandomMaps(choices, kind);
    changes = new RandomChanges(choices, MAP, style);
  }

  /** A change, which no time undoes. The first defines the map. */
  MapChange change() {
    MapChange change = map() == null ? changes.definition() : changes.next(map(), popular);
    change.getEdits().forEach(edit -> edit.setTtlMs(0));
    maps.apply(change, 0);
    return onMesh ? (MapChange) MeshesFromGrids.translate(change) : change;
  }

  /** Null while it is removed. */
  ReferenceMap map() {
    return maps.map(MAP);
  }

  Query matrix() {
    Query.Builder query = agent();
    return query
        .setTargets(
            choices.several(
                choices.oneOf(0, 1, 1), onMesh ? 14 : 5, () -> place(query.getRadius())))
        .setGoals(
            query.getTargets().isEmpty() || choices.chance(0.4) ? RandomChanges.GOALS : List.of())
        .setWithin(choices.chance(0.25) ? within() : null)
        .build();
  }

  Query reach() {
    return agent().setWithin(within()).build();
  }

  /** The request for one entry of a matrix. */
  static RouteRequest.Builder request(Query query, int row, int column) {
    int targets = query.getTargets().size();
    return EventBuilders.request("a", MAP)
        .setProfile(query.getProfile())
        .setRadius(query.getRadius())
        .setTurnCost(query.getTurnCost())
        .setFastest(query.getFastest())
        .setSnap(query.getSnap())
        .setFrom(query.getSources().get(row))
        .setTo(column < targets ? query.getTargets().get(column) : null)
        .setGoal(column < targets ? null : query.getGoals().get(column - targets));
  }

  static int columns(Query query) {
    return query.getTargets().size() + query.getGoals().size();
  }

  private Query.Builder agent() {
    double unit = places().unit();
    boolean hasDistances = style.kind != Kind.NETWORK;
    Query.Builder query =
        Query.newBuilder().setId("q" + drawn++).setMap(MAP).setProfile(style.profiles.forRequest());
    return query
        .setTurnCost(hasDistances && !onMesh ? style.profiles.turnCost(unit) : 0)
        .setFastest(
            choices.chance(query.getProfile() == null ? 0.02 : 0.4 * style.features.speeds()))
        .setRadius(choices.chance(0.15) ? choices.oneOf(0.3, 0.51, 1.0) * unit : 0)
        .setSnap(hasDistances && choices.chance(0.25) ? choices.oneOf(1.0, 1.5, 3.0) * unit : 0)
        .setSources(choices.several(1, 5, () -> place(query.getRadius())));
  }

  /** Edits often fall on the places that were drawn, and those are often drawn again. */
  private Place place(double radius) {
    if (!popular.isEmpty() && choices.chance(0.25)) {
      return choices.pick(popular);
    }
    popular.add(places().forAgent(radius));
    return popular.get(popular.size() - 1);
  }

  private double within() {
    return choices.oneOf(0.0, 1.0, 2.0, 3.0, 4.7, 9.1, 1000.0) * places().unit();
  }

  private RandomPlaces places() {
    return style.places(map());
  }
}
