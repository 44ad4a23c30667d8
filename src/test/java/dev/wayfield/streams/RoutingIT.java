package dev.wayfield.streams;

import static dev.wayfield.engine.JsonEvents.RING;
import static dev.wayfield.engine.JsonEvents.at;
import static dev.wayfield.engine.JsonEvents.change;
import static dev.wayfield.engine.JsonEvents.gone;
import static dev.wayfield.engine.JsonEvents.position;
import static dev.wayfield.engine.JsonEvents.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.wayfield.SharedData;
import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Cause;
import dev.wayfield.events.Edit;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.formats.MapFiles;
import dev.wayfield.streams.topology.IntakeProcessor;
import dev.wayfield.tools.sim.MapGenerator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One instance with four planners. Each test has its own map and agents. */
class RoutingIT {
  private static TestDeployment site;
  private static WayfieldService service;

  @BeforeAll
  static void start(@TempDir Path state) {
    site = new TestDeployment(ServiceOptions.DEFAULTS.withTableBudgetBytes(400 << 20));
    service = site.start(state);
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @Test
  void aPopularGoalGoesFromSearchToTableAtTheSameCost() {
    MapChange maze = define("maze", MapGenerator.OPEN.generate(64, 64, 1));
    List<String> rows = maze.getDefine().getGrid().getRows();
    int fromX = firstOpen(rows.get(2));
    int toX = firstOpen(rows.get(60));
    long version = site.send(maze);
    List<FullPath> answers = new ArrayList<>();
    do {
      String id = "popular-" + answers.size();
      site.send(
          request(
              "'agent':'%s','id':'%s','map':'maze','from':{'x':%d,'y':2},'to':{'x':%d,'y':60},'minMapVersion':%d",
              id, id, fromX, toX, version));
      answers.add(site.path(id, 1));
    } while (answers.size() < 100 && answers.get(answers.size() - 1).getSource() != Source.TABLE);

    assertThat(answers)
        .extracting(FullPath::getSource)
        .startsWith(Source.SEARCH)
        .endsWith(Source.TABLE);
    assertThat(answers).extracting(FullPath::getStatus).containsOnly(Status.OK);
    assertThat(answers).extracting(FullPath::getCost).containsOnly(answers.get(0).getCost());
  }

  @Test
  void interactiveQueriesSeeEveryPlannerWithItsShareOfTheBudget() {
    site.waitUntil(
        () -> {
          List<Long> budgets = new ArrayList<>();
          ServiceInternals.forEachPlanner(
              service, planner -> budgets.add(planner.settings().getTableBudgetBytes()));
          return budgets.equals(Collections.nCopies(4, 100L << 20));
        });
  }

  @Test
  void answersCarryTheirTagAsAHeaderAndTheirAgentAsTheKey() {
    site.send(request("'agent':'tagged','id':'t','tag':'fleet-é','map':'none','goal':'g'"));
    assertThat(site.path("t", 1).getStatus()).isEqualTo(Status.UNKNOWN_MAP);
    site.step("t", 1);
    assertThat(site.received)
        .filteredOn(answer -> "tagged".equals(answer.record().key()))
        .extracting(
            answer -> new String(answer.record().headers().lastHeader("tag").value(), UTF_8))
        .containsExactly("fleet-é", "fleet-é");
  }

  @Test
  void aRequestWaitsForAVersionEvenIfThatChangeIsRefused() {
    long version = site.apply(change("'map':'wait'," + RING)).getVersion();
    site.send(
        request(
            "'agent':'w','id':'w','map':'wait','from':{'x':0,'y':0},'to':{'x':3,'y':0},'minMapVersion':%d",
            version + 1));
    assertThat(site.apply(change("'map':'wait','define':{'grid':{'rows':['?']}}")).getAccepted())
        .isFalse();
    FullPath answer = site.path("w", 1);
    assertThat(answer.getStatus()).isEqualTo(Status.OK);
    assertThat(answer.getMapVersion()).isEqualTo(version);
  }

  @Test
  void chasersOnEveryPartitionFollowOneTarget() {
    site.apply(change("'map':'line','define':{'grid':{'rows':['.......']}}"));
    List<String> chasers = List.of("c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9");
    assertThat(chasers.stream().map(agent -> IntakeProcessor.partitionOf(agent, 4)))
        .contains(0, 1, 2, 3);
    for (String chaser : chasers) {
      site.send(
          request(
              "'agent':'%s','id':'%s','map':'line','from':{'x':3,'y':0},'chase':'prey','follow':true",
              chaser, chaser));
    }
    chasers.forEach(id -> assertThat(site.step(id, 1).getStatus()).isEqualTo(Status.WAITING));

    site.send(position("prey", "line", 6, 0, null), position("prey", "line", 0, 0, null));
    for (String id : chasers) {
      assertThat(site.step(id, 2).getNext()).isEqualTo(at(4, 0));
      assertThat(site.step(id, 3).getNext()).isEqualTo(at(2, 0));
      site.send(position(id, "line", 2, 0, null));
    }
    chasers.forEach(id -> assertThat(site.step(id, 4).getNext()).isEqualTo(at(1, 0)));

    site.send(gone("prey", null));
    assertThat(chasers)
        .extracting(id -> site.step(id, 5))
        .extracting(NextStep::getStatus)
        .containsOnly(Status.WAITING);
  }

  @Test
  void aMapThatFitsNoRecordEvenGzippedTravelsInParts() {
    List<Double> factors = new Random(1).doubles(250_000, 1, 2).boxed().toList();
    MapChange large = change("'map':'large','id':'large'," + RING);
    large.getDefine().getGrid().setRows(Collections.nCopies(500, ".".repeat(500)));
    large.getDefine().getGrid().setFactors(factors);
    MapStatus status = site.apply(large);
    assertThat(status.getAccepted()).isTrue();

    // Goals on several planners, each one step from its start. No detour is cheaper.
    for (int x = 490; x < 500; x++) {
      site.send(
          request(
              "'agent':'l','id':'large-%d','map':'large','from':{'x':%d,'y':498},'to':{'x':%d,'y':499}",
              x, x, x));
      FullPath answer = site.path("large-" + x, 1);
      assertThat(answer.getMapVersion()).isEqualTo(status.getVersion());
      assertThat(answer.getCost()).isCloseTo(factors.get(499 * 500 + x), within(0.0051));
    }
    assertThat(site.seen(MapStatus.class, each -> each.getMap().equals("large"))).hasSize(1);
  }

  @Test
  void aClosureReroutesAnAgentOnAnOpenStreetMapExtract() {
    MapDefinition monaco = MapFiles.read(SharedData.path("graphs/monaco.osm.gz")).definition();
    FullPath before = startTrip(define("monaco", monaco), at(7.4180, 43.7350), at(7.4300, 43.7440));
    Place middle = before.getPath().get(before.getPath().size() / 2);

    FullPath after =
        close(before, new Area(List.of(middle), null, List.of(), List.of(), null, null));
    assertThat(after.getPath()).doesNotContain(middle);
  }

  @Test
  void aClosureReroutesAnAgentOnAMesh() {
    MapDefinition arena = MapFiles.read(SharedData.path("meshes/arena.mesh")).definition();
    FullPath before = startTrip(define("arena", arena), at(5.5, 24.5), at(43.5, 24.5));
    assertThat(before.getCost()).isCloseTo(38, within(1e-6));

    var box = new Box(24.0, 24.0, 25.0, 25.0);
    FullPath after = close(before, new Area(List.of(), box, List.of(), List.of(), null, null));
    assertThat(after.getPath()).hasSizeGreaterThan(2);
  }

  private static FullPath startTrip(MapChange definition, Place from, Place to) {
    String map = definition.getMap();
    assertThat(site.apply(definition).getMessage()).isNull();
    RouteRequest trip = request("'agent':'%s','id':'%s','map':'%s','follow':true", map, map, map);
    trip.setFrom(from);
    trip.setTo(to);
    site.send(trip);
    FullPath route = site.path(map, 1);
    assertThat(route.getStatus()).isEqualTo(Status.OK);
    return route;
  }

  /** Closes the area, and returns the dearer route that the trip is sent. */
  private static FullPath close(FullPath before, Area area) {
    var edit = Edit.newBuilder().setOp(Op.BLOCK).setArea(area).setName("works").build();
    MapStatus status =
        site.apply(MapChange.newBuilder().setMap(before.getMap()).setEdits(List.of(edit)).build());
    FullPath after = site.path(before.getRequest(), 2);
    assertThat(after.getStatus()).isEqualTo(Status.OK);
    assertThat(after.getCause()).isEqualTo(Cause.MAP_CHANGE);
    assertThat(after.getChange()).isEqualTo(status.getChange());
    assertThat(after.getMapVersion()).isEqualTo(status.getVersion());
    assertThat(after.getCost()).isGreaterThan(before.getCost());
    return after;
  }

  private static MapChange define(String map, MapDefinition definition) {
    return MapChange.newBuilder().setMap(map).setDefine(definition).build();
  }

  private static int firstOpen(String row) {
    return row.indexOf('.');
  }
}
