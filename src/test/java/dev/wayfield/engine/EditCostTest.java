package dev.wayfield.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.Walkable;
import dev.wayfield.events.internal.Asked;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Places;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.map.mesh.Meshes;
import dev.wayfield.state.MemoryStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An edit costs nothing for the trips and tables that it cannot affect. */
class EditCostTest {
  private static final int TRIPS = 3;

  private final Planner planner = new Planner(new MemoryStore());
  private long version;

  /** A long open hall, with a cell at 70, 70 that a fence encloses. */
  @BeforeEach
  void defineHall() {
    Grid hall = Grid.newBuilder().setRows(Collections.nCopies(80, ".".repeat(2000))).build();
    change(MapChange.newBuilder().setDefine(MapDefinition.newBuilder().setGrid(hall).build()));
    block("fence", at(69, 70), at(71, 70), at(70, 69), at(70, 71));
    block("crate", at(60, 60));
  }

  @ParameterizedTest
  @CsvSource({
    "70, false, UNREACHABLE, fence",
    "70, true,  UNREACHABLE, fence",
    "60, false, BLOCKED_GOAL, crate",
    "60, true,  BLOCKED_GOAL, crate"
  })
  void tripsWithNoWholeRouteIgnoreFarEditsAndHearOfTheirOpening(
      int goal, boolean partial, Status status, String obstacle) {
    for (int ticket = 0; ticket < TRIPS; ticket++) {
      var request = trip(ticket, at(50, goal), at(goal, goal)).setPartial(partial);
      assertThat(ask(ticket, request)).containsExactly(status);
    }

    assertFarClosuresEvaluateNoTrip();
    // A closure that moves also opens what it leaves.
    for (int x = 5; x < 10; x++) {
      assertThat(block("spill", at(x, 10))).isEmpty();
      assertThat(planner.nextDeadline()).isPositive();
    }

    assertThat(lift(obstacle)).containsExactly(Status.OK, Status.OK, Status.OK);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void soDoThoseOnAMesh(boolean partial) {
    var floor = new Walkable(Meshes.rectangle(0, 0, 80, 80), List.of(), 3.0);
    change(MapChange.newBuilder().setDefine(MapDefinition.newBuilder().setWalkable(floor).build()));
    lift("fence");
    lift("crate");
    block("wall", Area.newBuilder().setBox(new Box(60.0, -1.0, 61.0, 81.0)).build());
    for (int ticket = 0; ticket < TRIPS; ticket++) {
      var request = trip(ticket, at(50, 70), at(70, 70)).setPartial(partial);
      assertThat(ask(ticket, request)).containsExactly(Status.UNREACHABLE);
    }

    assertFarClosuresEvaluateNoTrip();

    assertThat(lift("wall")).containsExactly(Status.OK, Status.OK, Status.OK);
  }

  @Test
  void aTripThatAvoidsTheWayRoundAGateHearsOfItsOpening() {
    block("wall", IntStream.range(2, 80).mapToObj(y -> at(40, y)).toArray(Place[]::new));
    block("gate", at(40, 1));
    Area wayRound = Area.newBuilder().setPlaces(List.of(at(40, 0))).build();
    for (int ticket = 0; ticket < TRIPS; ticket++) {
      assertThat(ask(ticket, trip(ticket, at(5, 75), at(55, 75)).setAvoid(wayRound)))
          .containsExactly(Status.UNREACHABLE);
    }

    assertFarClosuresEvaluateNoTrip();

    assertThat(lift("gate")).containsExactly(Status.OK, Status.OK, Status.OK);
  }

  @Test
  void aGateFarFromAllPlacesStillOpensTheWay() {
    block("wall", IntStream.range(1, 80).mapToObj(y -> at(40, y)).toArray(Place[]::new));
    block("gate", at(40, 0));
    assertThat(ask(1, trip(1, at(5, 75), at(55, 75)))).containsExactly(Status.UNREACHABLE);
    assertThat(ask(2, trip(2, at(5, 75), at(55, 75)).setPartial(true)))
        .containsExactly(Status.UNREACHABLE);

    assertThat(lift("gate")).containsExactly(Status.OK, Status.OK);
  }

  @Test
  void aGoalThatIsSearchedForOnlyAfterEditsEarnsNoTable() {
    ask(1, trip(1, at(0, 5), at(30, 5)));

    for (int edit = 0; edit < 200; edit++) {
      assertThat(block("spill", at(15, 5))).hasSize(1);
      assertThat(lift("spill")).hasSize(1);
    }

    assertThat(planner.stats().tableBuilds()).isZero();
  }

  @Test
  void aTableIsNotRepairedForATripThatCannotGain() {
    ask(1, trip(1, at(0, 5), at(30, 5)).setAlgorithm("table"));

    block("spill", at(15, 40));
    lift("spill");

    assertThat(planner.stats().tableBuilds()).isOne();
    assertThat(planner.stats().tableRepairs()).isZero();
  }

  /** Each closes more, since to move one would open what it had closed. */
  private void assertFarClosuresEvaluateNoTrip() {
    // Only one trip now fits in an entry, so any more that are evaluated become pending.
    apply(Settings.newBuilder().setWorkPerEntry(1).build());
    for (int x = 5; x < 10; x++) {
      assertThat(block("spill-" + x, at(x, 5))).isEmpty();
      assertThat(planner.nextDeadline()).isPositive();
    }
  }

  private static Place at(int x, int y) {
    return Places.at((double) x, (double) y);
  }

  private static RouteRequest.Builder trip(int ticket, Place from, Place to) {
    return RouteRequest.newBuilder()
        .setAgent("agent-" + ticket)
        .setMap("hall")
        .setFrom(from)
        .setTo(to)
        .setFollow(true);
  }

  private List<Status> ask(int ticket, RouteRequest.Builder request) {
    return apply(new Asked((long) ticket, request.build(), null, null));
  }

  private List<Status> block(String name, Place... cells) {
    return block(name, Area.newBuilder().setPlaces(List.of(cells)).build());
  }

  private List<Status> block(String name, Area area) {
    Edit edit = Edit.newBuilder().setOp(Op.BLOCK).setName(name).setArea(area).build();
    return change(MapChange.newBuilder().setEdits(List.of(edit)));
  }

  /** Gives the answers of the ticks that follow too. */
  private List<Status> lift(String name) {
    Edit edit = Edit.newBuilder().setOp(Op.LIFT).setName(name).build();
    List<Status> statuses = new ArrayList<>(change(MapChange.newBuilder().setEdits(List.of(edit))));
    while (planner.nextDeadline() == 0) {
      statuses.addAll(apply(new Tick()));
    }
    return statuses;
  }

  private List<Status> change(MapChange.Builder change) {
    return apply(new MapChanged(++version, change.setMap("hall").build()));
  }

  private List<Status> apply(Object body) {
    return planner.apply(new JournalEntry(0L, body)).stream()
        .map(answer -> answer.fullPath().getStatus())
        .toList();
  }
}
