package dev.wayfield.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.engine.queries.ReachShapes;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.Reach;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.simulation.RandomMaps.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds queries on random maps of every kind to route requests, and to the plain reference. */
class QueriesTest {
  private static final int FIRST_SEED = Integer.getInteger("wayfield.queries.seed", 0);
  private static final int SEEDS = Integer.getInteger("wayfield.queries.seeds", 12);
  private static final int ROUNDS = 8;

  private final List<EventRecord> events = new ArrayList<>();
  private RandomQueries random;
  private LocalService service;

  /** It holds no tables, so each of its requests is as if it were the first. */
  private LocalService searching;

  private int positives;

  @ParameterizedTest
  @EnumSource(Kind.class)
  void eachEntryIsWhatARouteCosts(Kind kind) {
    forEachRound(
        kind,
        () -> {
          Query query = random.matrix();
          if (!random.onMesh && random.choices.chance(0.5)) {
            int column = random.choices.below(RandomQueries.columns(query));
            send(RandomQueries.request(query, 0, column).setAlgorithm("table").build());
          }
          QueryAnswer answer = ask(query);
          if (answer.getStatus() != Status.OK) {
            assertThat(statusesOfRoutes(query)).contains(answer.getStatus());
            return;
          }
          assertThat(answer.getCosts())
              .hasSameSizeAs(query.getSources())
              .allMatch(row -> row.size() == RandomQueries.columns(query));
          for (int row = 0; row < query.getSources().size(); row++) {
            for (int column = 0; column < RandomQueries.columns(query); column++) {
              checkEntry(query, answer, row, column);
            }
          }
        });
  }

  @ParameterizedTest
  @EnumSource(value = Kind.class, mode = EnumSource.Mode.EXCLUDE, names = "TILES")
  void aReachHasThePlacesThatAMatrixFindsWithinItsCost(Kind kind) {
    forEachRound(
        kind,
        () -> {
          Query query = random.reach();
          QueryAnswer answer = ask(query);
          if (answer.getStatus() != Status.OK) {
            return;
          }
          ReferenceLayout layout = random.map().layout;
          List<Place> all =
              IntStream.range(0, layout.size())
                  .mapToObj(layout::place)
                  .filter(place -> isOpen(query, place))
                  .toList();
          List<Place> within = all.isEmpty() ? all : placesWithin(query, all);
          Reach reach = answer.getReach();
          positives += within.size();
          assertThat(reach.getCount()).isEqualTo(referenceReach(query).size());
          // A route takes the nearest way out of a closure, and a reach takes them all.
          if (query.getSources().stream().anyMatch(source -> mayBeEnclosed(query, source))) {
            assertThat(reach.getCount()).isGreaterThanOrEqualTo(within.size());
          } else {
            assertThat(reach.getCount()).isEqualTo(within.size());
          }
          var outlines = new ReachShapes(reach);
          assertThat(within)
              .filteredOn(place -> place.getX() != null)
              .allMatch(place -> outlines.contain(middleOf(place)));
          if (layout.isGrid()) {
            assertThat(
                    IntStream.range(0, layout.size())
                        .mapToObj(layout::place)
                        .filter(cell -> outlines.contain(middleOf(cell))))
                .hasSize(reach.getCount());
          }
        });
  }

  private void forEachRound(Kind kind, Runnable check) {
    for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      random = new RandomQueries(seed, kind);
      long tableBytes = random.onMesh ? 1L << 28 : random.choices.oneOf(0L, 1L << 28, 1L << 28);
      service =
          new LocalService(
              EventBuilders.settings(
                  tableBytes, random.choices.oneOf(20L, 10_000_000L, 10_000_000L)));
      searching = new LocalService(EventBuilders.settings(0, 10_000_000));
      events.clear();
      for (int round = 0; round < ROUNDS; round++) {
        do {
          MapChange change = random.change();
          send(change);
          searching.send(change);
        } while (random.map() == null);
        try {
          check.run();
        } catch (AssertionError e) {
          throw new AssertionError(
              "seed %d, %s%nafter%n%s".formatted(seed, e.getMessage(), CheckedRun.lines(events)),
              e);
        }
      }
    }
    assertThat(positives).isGreaterThan(SEEDS * ROUNDS);
  }

  private void checkEntry(Query query, QueryAnswer answer, int row, int column) {
    RouteRequest.Builder request = RandomQueries.request(query, row, column);
    ObservedAnswer route = (request.getGoal() == null ? searching : service).ask(request);
    Double entry = answer.getCosts().get(row).get(column);
    String which = "entry %d, %d".formatted(row, column);
    if (route.cost() == null
        || (query.getWithin() != null && route.cost() > query.getWithin() + 1e-7)) {
      assertThat(entry).as(which).isNull();
    } else {
      // A route adds up its links' costs as they were given, and a search rounds each.
      double rounding =
          random.map().named.values().stream().anyMatch(named -> named.edit().getOp() == Op.LINK)
              ? 1e-4
              : 0;
      assertThat(entry)
          .as(which)
          .isCloseTo(route.cost(), within(rounding + 1e-9 * (1 + route.cost())));
      positives++;
    }
    if (route.status() == Status.OFF_MAP || route.status() == Status.BLOCKED_START) {
      assertThat(answer.getMessage())
          .as(which)
          .containsAnyOf("sources[" + row + "]", "targets[" + column + "]");
    }
    // The reference snaps no named goal, and knows only roughly what a mesh's routes cost.
    if (!random.onMesh
        && query.getWithin() == null
        && (request.getGoal() == null || query.getSnap() == 0)) {
      assertThat(referenceCosts(request.build()))
          .as(which)
          .anyMatch(
              cost ->
                  (cost == null || entry == null)
                      ? Objects.equals(cost, entry)
                      : Costs.close(cost, entry));
    }
  }

  private List<Double> referenceCosts(RouteRequest request) {
    List<Double> costs = new ArrayList<>();
    for (ExpectedAnswer outcome : Reference.outcomes(snapshotOf(request))) {
      if (outcome.spec() != null) {
        costs.add(outcome.spec().best().cost());
      } else {
        costs.add(outcome.status() == Status.ARRIVED ? Double.valueOf(0) : null);
      }
    }
    return costs;
  }

  private RequestSnapshot snapshotOf(RouteRequest request) {
    return new RequestSnapshot(
        request,
        random.map(),
        EventBuilders.position("a", RandomQueries.MAP, request.getFrom()),
        null);
  }

  private RequestSnapshot snapshotAt(Query query, Place place) {
    Query toItself =
        Query.newBuilder(query).setSources(List.of(place)).setTargets(List.of(place)).build();
    return snapshotOf(RandomQueries.request(toItself, 0, 0).build());
  }

  private boolean isOpen(Query query, Place place) {
    return snapshotAt(query, place).network().isOpen(random.map().layout.locate(place));
  }

  /** The open cells or nodes that the plain search finds, leaving a closure by every exit. */
  private Set<Integer> referenceReach(Query query) {
    Set<Integer> reached = new HashSet<>();
    for (Place source : query.getSources()) {
      RequestSnapshot snapshot = snapshotAt(query, source);
      ReferenceWaypoint start = snapshot.matcher().start(source);
      if (start.isOffMap()) {
        continue;
      }
      StateSpace space = snapshot.network().states(false);
      space
          .spread(StateSpace.at(space.starts(start, snapshot.came())), Set.of())
          .forEach(
              (state, way) -> {
                if (space.isOpen(state) && way.cost() <= query.getWithin() + 1e-7) {
                  reached.add(state.place());
                }
              });
    }
    reached.removeIf(random.map().layout::isOnEdge);
    return reached;
  }

  private boolean mayBeEnclosed(Query query, Place source) {
    RequestSnapshot snapshot = snapshotAt(query, source);
    ReferenceWaypoint start = snapshot.matcher().start(source);
    ReferenceLayout layout = random.map().layout;
    return !start.isOffMap()
        && (!start.isOpenIn(snapshot.network())
            || (start.places().stream().anyMatch(layout::isOnEdge)
                && !random.map().named.isEmpty()));
  }

  private List<Place> placesWithin(Query reach, List<Place> places) {
    List<List<Double>> costs = ask(Query.newBuilder(reach).setTargets(places).build()).getCosts();
    return IntStream.range(0, places.size())
        .filter(column -> costs.stream().anyMatch(row -> row.get(column) != null))
        .mapToObj(places::get)
        .toList();
  }

  /** With no frame, a cell's coordinates are those of its corner. */
  private Place middleOf(Place place) {
    ReferenceLayout layout = random.map().layout;
    return layout.isGrid() && !layout.gridOf(layout.locate(place)).hasFrame()
        ? Points.beside(place, place.getX() + 0.5, place.getY() + 0.5)
        : place;
  }

  private Set<Status> statusesOfRoutes(Query query) {
    Set<Status> statuses = new HashSet<>();
    for (int row = 0; row < query.getSources().size(); row++) {
      for (int column = 0; column < RandomQueries.columns(query); column++) {
        statuses.add(searching.ask(RandomQueries.request(query, row, column)).status());
      }
    }
    return statuses;
  }

  private QueryAnswer ask(Query query) {
    List<EventRecord> outputs = send(query);
    assertThat(outputs).hasSize(1);
    var answer = (QueryAnswer) outputs.get(0);
    assertThat(answer.getStatus()).isIn(Status.OK, Status.INVALID);
    return answer;
  }

  private List<EventRecord> send(EventRecord event) {
    events.add(event);
    return service.send(event);
  }
}
