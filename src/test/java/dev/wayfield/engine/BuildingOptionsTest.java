package dev.wayfield.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.map.BuildingModel;
import dev.wayfield.map.BuildingModel.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

/** Request options and chases in random buildings, held against the {@link BuildingModel}. */
class BuildingOptionsTest {
  private static final long SEEDS = 8 * Long.getLong("wayfield.seeds.times", 1);

  private final List<EventRecord> out = new ArrayList<>();
  private BuildingModel model;
  private LocalRun run;
  private String where;

  @Test
  void everyAlgorithmGivesAPathThatTheBuildingAllowsAtItsCost() {
    forBuildings(
        12,
        (from, to, best) -> {
          for (String algorithm :
              List.of("bfs", "bidirectional-bfs", "dfs", "greedy", "hubs", "human", "dijkstra")) {
            FullPath path = ask(request(from, to).setAlgorithm(algorithm));
            assertThat(path.getStatus())
                .as(where + algorithm)
                .isEqualTo(Double.isFinite(best) ? Status.OK : Status.UNREACHABLE);
            if (Double.isFinite(best)) {
              assertThat(model.cost(path.getPath()))
                  .as(where + algorithm)
                  .isCloseTo(path.getCost(), within(1e-4));
            }
          }
        });
  }

  @Test
  void aPartialRouteEndsAsNearAsTheAgentCanGetOnTheGoalsFloor() {
    forBuildings(
        12,
        (from, to, best) -> {
          List<Place> path = ask(request(from, to).setPartial(true)).getPath();
          OptionalDouble nearest =
              model.costsFrom(from).keySet().stream()
                  .filter(cell -> cell.floor() == to.floor())
                  .mapToDouble(cell -> distance(cell, to))
                  .min();
          assertThat(path.isEmpty()).as(where).isEqualTo(nearest.isEmpty());
          nearest.ifPresent(
              least ->
                  assertThat(distance(model.cell(path.get(path.size() - 1)), to))
                      .as(where)
                      .isCloseTo(least, within(1e-9)));
        });
  }

  @Test
  void aSmoothTripCostsNoMoreAndKeepsItsPathOverLinks() {
    forBuildings(
        12,
        (from, to, best) -> {
          FullPath sent = ask(request(from, to).setSmooth(true).setFollow(true).setLookahead(1e9));
          List<Place> path = sent.getPath();
          assertThat(path.isEmpty() ? Double.POSITIVE_INFINITY : sent.getCost())
              .as(where)
              .isLessThanOrEqualTo(best + 1e-3);
          for (int i = 1; i < path.size(); i++) {
            assertThat(last(NextStep.class).getAhead())
                .as(where)
                .isEqualTo(path.subList(i, path.size()));
            send(Positions.of("a", "m", path.get(i), null, false));
            assertThat(last(NextStep.class).getStatus())
                .as(where)
                .isEqualTo(i + 1 < path.size() ? Status.OK : Status.ARRIVED);
          }
          send(Positions.of("a", null, null, null, true));
        });
  }

  @Test
  void aNamedGoalIsReachedAtItsCheapestPlaceOnAnyFloor() {
    forBuildings(
        12,
        (from, to, best) -> {
          Cell other = model.anyCell();
          Area area =
              Area.newBuilder().setPlaces(List.of(model.place(to), model.place(other))).build();
          edit(Edit.newBuilder().setOp(Op.GOAL).setName("dock").setArea(area).build());
          Double cost = ask(request(from, to).setTo(null).setGoal("dock")).getCost();
          double least = Math.min(best, model.costsFrom(from).getOrDefault(other, best));
          assertThat(cost == null ? Double.POSITIVE_INFINITY : cost)
              .as(where)
              .isCloseTo(least, within(1e-4));
        });
  }

  @Test
  void aChaserFollowsItsTargetOverLinksAndCatchesItOnceItStops() {
    forBuildings(
        30,
        (from, to, best) -> {
          Cell chaser = from;
          Cell target = to;
          send(Positions.of("target", "m", model.place(target), null, false));
          ask(
              request(from, to)
                  .setTo(null)
                  .setChase("target")
                  .setFollow(true)
                  .setAlgorithm("table"));
          NextStep told = last(NextStep.class);
          for (int step = 0; told.getStatus() == Status.OK; step++) {
            assertThat(step).as(where).isLessThan(1000);
            assertThat(model.cost(List.of(model.place(chaser), told.getNext())))
                .as(where)
                .isFinite();
            chaser = model.cell(told.getNext());
            send(Positions.of("a", "m", told.getNext(), null, false));
            told = last(NextStep.class);
            List<BuildingModel.Arc> arcs = model.arcsFrom(target);
            if (step < 10 && !arcs.isEmpty()) {
              target = arcs.get(model.random().nextInt(arcs.size())).to();
              send(Positions.of("target", "m", model.place(target), null, false));
              told = out.isEmpty() ? told : last(NextStep.class);
            }
          }
          assertThat(told.getStatus())
              .as(where)
              .isEqualTo(
                  model.costsFrom(chaser).containsKey(target)
                      ? Status.ARRIVED
                      : Status.UNREACHABLE);
          send(Positions.of("a", null, null, null, true));
        });
  }

  @Test
  void theChangeThatDescribesABuildingMakesOneWithTheSameCosts() {
    forBuildings(
        12,
        (from, to, best) -> {
          MapChange description = run.planner().describe("m");
          run = new LocalRun(out::add);
          send(description);
          Double cost = ask(request(from, to)).getCost();
          assertThat(cost == null ? Double.POSITIVE_INFINITY : cost)
              .as(where)
              .isCloseTo(best, within(1e-4));
        });
  }

  private interface Check {
    /** The cells are open and differ. {@code best} is infinite if there is no route. */
    void run(Cell from, Cell to, double best);
  }

  private void forBuildings(int side, Check check) {
    for (long seed = 0; seed < SEEDS; seed++) {
      where = "seed " + seed + " ";
      model = new BuildingModel(seed, side);
      run = new LocalRun(out::add);
      send(MapChange.newBuilder().setMap("m").setDefine(model.definition()).build());
      for (int step = 0; step < 20; step++) {
        edit(model.edit());
        Cell from = model.anyCell();
        Cell to = model.anyCell();
        if (model.isOpen(from) && model.isOpen(to) && !from.equals(to)) {
          check.run(from, to, model.costsFrom(from).getOrDefault(to, Double.POSITIVE_INFINITY));
        }
      }
    }
  }

  private static double distance(Cell one, Cell other) {
    return Math.hypot(one.column() - other.column(), one.row() - other.row());
  }

  private RouteRequest.Builder request(Cell from, Cell to) {
    return RouteRequest.newBuilder()
        .setAgent("a")
        .setMap("m")
        .setFrom(model.place(from))
        .setTo(model.place(to));
  }

  private FullPath ask(RouteRequest.Builder request) {
    send(request.build());
    return last(FullPath.class);
  }

  private void edit(Edit edit) {
    send(MapChange.newBuilder().setMap("m").setEdits(List.of(edit)).build());
  }

  private void send(EventRecord event) {
    out.clear();
    run.accept(event);
  }

  private <T> T last(Class<T> type) {
    return out.stream()
        .filter(type::isInstance)
        .map(type::cast)
        .reduce((first, second) -> second)
        .orElseThrow();
  }
}
