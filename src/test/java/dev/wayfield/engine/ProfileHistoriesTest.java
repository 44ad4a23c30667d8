package dev.wayfield.engine;

import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Graph;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Op;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.RecordCopies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Random changes under the trips of several profiles. Each profile has a twin: a planner that knows
 * no profiles, and gets only the edges and overlays that apply to that one.
 */
class ProfileHistoriesTest {
  private static final List<String> PROFILES = List.of("a", "b", "c");
  private static final int SIDE = 7;

  enum Ground {
    GRID,
    GRAPH,
    MESH
  }

  @ParameterizedTest
  @EnumSource(Ground.class)
  void everyTripIsToldWhatItsTwinWouldAnswerAndNoOtherHearsOfIt(Ground ground) {
    for (int seed = 0; seed < 8; seed++) {
      var history = new History(ground, seed);
      for (int step = 0; step < 25; step++) {
        history.step();
      }
    }
  }

  private static final class History {
    final Ground ground;
    final int seed;
    final Random random;
    final List<EventRecord> out = new ArrayList<>();
    final List<EventRecord> restoredOut = new ArrayList<>();
    final LocalRun run = new LocalRun(out::add);
    final LocalRun restored = new LocalRun(restoredOut::add);
    final Map<String, Twin> twins = new TreeMap<>();
    final Map<String, RouteRequest> trips = new TreeMap<>();
    final Map<String, FullPath> lastTold = new HashMap<>();

    History(Ground ground, int seed) {
      this.ground = ground;
      this.seed = seed;
      random = new Random(seed);
      Stream.concat(Stream.of(""), PROFILES.stream())
          .forEach(name -> twins.put(name, new Twin(name)));
      apply(
          change("'map':'m','profiles':[{'name':'a'},{'name':'b'},{'name':'c'}],%s", definition()));
      List<String> goals = List.of(place(), place());
      for (int i = 0; i < 16; i++) {
        RouteRequest trip =
            request(
                "'agent':'t%d','map':'m','from':%s,'to':%s,'follow':true,'algorithm':'%s'",
                i,
                place(),
                goals.get(i % 2),
                pick(
                    ground == Ground.MESH
                        ? List.of("auto")
                        : List.of("auto", "table", "astar", "hubs", "human")));
        trip.setProfile(i < 13 ? pick(PROFILES) : null);
        trips.put(trip.getAgent(), trip);
        send(trip);
      }
    }

    void step() {
      int kind = random.nextInt(12);
      if (kind == 0) {
        apply(change("'map':'m',%s", definition()));
      } else if (kind == 1) {
        double radius = ground == Ground.MESH ? 0 : pick(List.of(0.0, 0.3, 0.6));
        apply(change("'map':'m','profiles':[{'name':'%s','radius':%s}]", pick(PROFILES), radius));
      } else {
        apply(change("'map':'m','edits':[%s]", kind < 9 ? edit() : edit() + "," + edit()));
      }
      trips.keySet().removeIf(agent -> lastTold.get(agent).getStatus() == Status.ARRIVED);
      trips.forEach((agent, trip) -> check(lastTold.get(agent), twinOf(trip).answer(trip)));
    }

    void apply(MapChange change) {
      Set<Twin> changed = new HashSet<>();
      for (Twin twin : twins.values()) {
        if (twin.apply(change)) {
          changed.add(twin);
        }
      }
      for (FullPath pushed : send(change)) {
        assertThat(changed)
            .as("seed %d: %s", seed, pushed)
            .contains(twinOf(trips.get(pushed.getAgent())));
      }
    }

    List<FullPath> send(EventRecord event) {
      out.clear();
      restoredOut.clear();
      run.accept(event);
      restored.accept(event);
      restored.restart();
      assertThat(restoredOut).as("seed %d, restored", seed).isEqualTo(out);
      assertThat(run.planner().stats().faults()).isZero();
      assertThat(out).noneMatch(each -> each instanceof MapStatus status && !status.getAccepted());
      List<FullPath> paths =
          out.stream().filter(FullPath.class::isInstance).map(FullPath.class::cast).toList();
      paths.forEach(path -> lastTold.put(path.getAgent(), path));
      return paths;
    }

    void check(FullPath told, FullPath expected) {
      Supplier<String> where =
          () -> "seed %d: told %s, expected %s".formatted(seed, told, expected);
      assertThat(told.getStatus()).as(where).isEqualTo(expected.getStatus());
      if (Set.of("hubs", "human").contains(trips.get(told.getAgent()).getAlgorithm())) {
        if (expected.getExact()) {
          assertThat(told.getCost()).as(where).isBetween(expected.getCost() - 1e-6, 1e6);
        }
      } else if (expected.getExact()) {
        assertThat(told.getCost()).as(where).isCloseTo(expected.getCost(), within(1e-6));
      }
    }

    Twin twinOf(RouteRequest trip) {
      return twins.get(Objects.requireNonNullElse(trip.getProfile(), ""));
    }

    String definition() {
      return switch (ground) {
        case GRID ->
            "'define':{'grid':{'rows':[%s]}}"
                .formatted(
                    join(
                        SIDE,
                        y ->
                            "'"
                                + join(SIDE, x -> random.nextInt(14) == 0 ? "@" : ".")
                                    .replace(",", "")
                                + "'"));
        case GRAPH ->
            "'define':{'graph':{'nodes':[%s],'edges':[%s]}}"
                .formatted(
                    join(
                        SIDE * SIDE,
                        i -> "{'id':'%d','x':%d,'y':%d}".formatted(i, i % SIDE, i / SIDE)),
                    join(3 * SIDE * SIDE, i -> edge(i / 3)));
        case MESH ->
            "'define':{'walkable':{'outline':[{'x':0,'y':0},{'x':7,'y':0},{'x':7,'y':7},{'x':0,'y':7}],'maxPolygonSize':%d}}"
                .formatted(1 + random.nextInt(2));
      };
    }

    String edge(int from) {
      int to = (from + pick(List.of(1, SIDE, SIDE + 1))) % (SIDE * SIDE);
      return "{'from':'%d','to':'%d','oneWay':%b,'width':%s%s}"
          .formatted(
              from,
              to,
              random.nextInt(5) == 0,
              random.nextInt(6) == 0 ? 1 : 2,
              random.nextInt(4) == 0 ? audience() : "");
    }

    String edit() {
      String name = "'name':'o%d'".formatted(random.nextInt(4));
      String area = "'area':{'places':[%s]}".formatted(join(4, i -> place()));
      return switch (random.nextInt(8)) {
        case 0 -> "{'op':'%s',%s}".formatted(pick(List.of("BLOCK", "OPEN", "COST")), area);
        case 1, 2, 3 -> "{'op':'LIFT',%s}".formatted(name);
        case 4, 5 -> "{'op':'BLOCK',%s,%s%s}".formatted(name, area, audience());
        default ->
            "{'op':'COST','factor':%s,%s,%s%s}"
                .formatted(pick(List.of(0.2, 5.0)), name, area, audience());
      };
    }

    String audience() {
      String list = join(1 + random.nextInt(2), i -> "'" + pick(PROFILES) + "'");
      return pick(List.of("", ",'only':[%s]", ",'only':[%s]", ",'except':[%s]"))
          .replace("%s", list);
    }

    String place() {
      return ground == Ground.GRAPH
          ? "{'node':'%d'}".formatted(random.nextInt(SIDE * SIDE))
          : "{'x':%d.4,'y':%d.3}".formatted(random.nextInt(SIDE), random.nextInt(SIDE));
    }

    <T> T pick(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }

    static String join(int count, IntFunction<String> item) {
      return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(","));
    }
  }

  private static final class Twin {
    final String profile;
    final List<EventRecord> out = new ArrayList<>();
    final LocalRun run = new LocalRun(out::add);
    final Set<String> overlays = new HashSet<>();
    double radius;

    Twin(String profile) {
      this.profile = profile;
    }

    /** Returns whether any of the change is for this profile. */
    boolean apply(MapChange original) {
      MapChange change = MapChange.newBuilder(original).build();
      boolean concerned = change.getDefine() != null;
      for (AgentProfile declared : change.getProfiles()) {
        if (declared.getName().equals(profile)) {
          radius = declared.getRadius();
          concerned = true;
        }
      }
      change.setProfiles(List.of());
      if (change.getDefine() != null && change.getDefine().getGraph() != null) {
        Graph graph = change.getDefine().getGraph();
        graph.setEdges(
            graph.getEdges().stream()
                .filter(edge -> takeAudience(edge.getOnly(), edge.getExcept()))
                .toList());
      }
      for (Edit edit : change.getEdits()) {
        if (!takeAudience(edit.getOnly(), edit.getExcept()) || edit.getOp() == Op.LIFT) {
          RecordCopies.shallowCopy(
              Edit.newBuilder().setOp(Op.LIFT).setName(edit.getName()).build(), edit);
          concerned |= overlays.remove(edit.getName());
        } else {
          overlays.add(edit.getName());
          concerned = true;
        }
      }
      run.accept(change);
      return concerned;
    }

    /** Empties the lists, and returns whether they took in this profile. */
    boolean takeAudience(List<String> only, List<String> except) {
      boolean applies = (only.isEmpty() || only.contains(profile)) && !except.contains(profile);
      Stream.of(only, except).filter(list -> !list.isEmpty()).forEach(List::clear);
      return applies;
    }

    FullPath answer(RouteRequest trip) {
      out.clear();
      run.accept(
          RouteRequest.newBuilder(trip)
              .setFollow(false)
              .setProfile(null)
              .setRadius(radius)
              .setAlgorithm(trip.getAlgorithm().equals("auto") ? "auto" : "dijkstra")
              .setAnswer(AnswerKind.FULL_PATH)
              .build());
      return (FullPath) out.get(0);
    }
  }
}
