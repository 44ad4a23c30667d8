package dev.wayfield.vda5050;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.events.ActionOutcome;
import dev.wayfield.events.ActionResult;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.vda5050.ModelSite.Death;
import dev.wayfield.vda5050.ModelSite.Message;
import dev.wayfield.vda5050.vehicle.VehicleCondition;
import dev.wayfield.vda5050.vehicle.VehicleRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Coordinate;

/** What becomes of one vehicle in each case. It starts on A1, and row A runs to A7 at 18,0. */
@ParameterizedClass
@ValueSource(strings = {"2.0.0", "2.1.0", "3.0.0"})
class VehicleDriverTest {
  @Parameter String version;

  private ModelSite site;
  private ModelVehicle vehicle;
  private ModelSite.Radio radio;

  @BeforeEach
  void start() {
    site = new ModelSite(0, 0.5);
    vehicle = site.add("v", version, "A1");
    radio = site.radios.get(vehicle);
  }

  @Test
  void itJoinsAndDrivesATripAsOneOrder() {
    site.run(1_000);
    assertThat(site.positions)
        .extracting(at -> at.getAt().getNode(), AgentPosition::getHalted, AgentPosition::getProfile)
        .containsExactly(tuple("A1", true, "agv"), tuple("A1", false, "agv"));
    setOff();
    JsonNode first = vehicle.orders.get(0);
    assertThat(first.findValuesAsText("nodeId"))
        .containsExactly("A1", "A2", "A3", "A4", "A5", "A6", "A7");
    assertThat(first.get("nodes").findValuesAsText("released"))
        .containsExactly("true", "true", "true", "false", "false", "false", "false");
    assertThat(first.findValuesAsText("edgeId")).startsWith("A1>A2", "A2>A3");
    arrive();
    assertOneUnbrokenOrder();
    assertThat(
            site.positions.stream()
                .map(at -> at.getAt().getNode())
                .filter(Objects::nonNull)
                .distinct())
        .containsExactly("A1", "A2", "A3", "A4", "A5", "A6", "A7");
  }

  @Test
  void anEdgeHasItsSpeedLimit() {
    site.run(1_000);
    site.send(ExampleHall.trip("v", "t", "E1", 100));
    site.runUntil(() -> !vehicle.orders.isEmpty());
    assertThat(vehicle.orders.get(0).findValuesAsText(vehicle.v3 ? "maximumSpeed" : "maxSpeed"))
        .containsExactly("1.0");
  }

  @Test
  void aGoalBetweenNodesIsATemporaryNode() {
    site.run(1_000);
    site.send(
        "{'type':'request','agent':'v','map':'hall','id':'t','follow':true,'to':{'x':4,'y':0}}");
    site.runUntil(() -> site.hasArrived("t") && vehicle.at.x > 3.99);
    setOff("u");
    site.runUntil(() -> site.hasArrived("u"));
    assertThat(vehicle.instantActions).doesNotContain("cancelOrder");
  }

  @Test
  void aTripsToleranceLetsItCutNoCorner() {
    site.run(1_000);
    vehicle.setMode("MANUAL");
    moveTo(1, 0);
    RouteRequest trip = ExampleHall.trip("v", "t", "B1", 6);
    trip.setTolerance(1.2);
    site.send(trip);
    site.run(1_000);
    vehicle.setMode("AUTOMATIC");
    site.runUntil(
        () -> {
          assertThat(Math.min(vehicle.at.x, vehicle.at.y)).isLessThan(0.01);
          return vehicle.at.equals(ExampleHall.at("B1"));
        });
  }

  @Test
  void aNodeThatItPassesEarlyIsReportedOnlyOnceItIsThere() {
    vehicle.ownDeviation = 1.5;
    setOff();
    for (int seen = 0; !site.hasArrived("t"); site.step()) {
      for (AgentPosition position : site.positions.subList(seen, site.positions.size())) {
        String node = position.getAt().getNode();
        assertThat(vehicle.at.x)
            .isGreaterThanOrEqualTo(node == null ? 0 : ExampleHall.at(node).x - 0.11);
      }
      seen = site.positions.size();
      assertThat(site.now).isLessThan(site.positions.get(0).getTime() + 60_000);
    }
  }

  @Test
  void withNoPositionANodeIsLeftOnlyWhenTheNextIsPassed() {
    vehicle.knowsOnlyNodes = true;
    setOff();
    driveTo(5);
    assertThat(lastPosition().getAt().getNode()).isEqualTo("A1");
    arrive();
  }

  @Test
  void anUpdateIsSentAgainUntilItIsEchoedAndNoOtherPassesIt() {
    setOff();
    radio.down.drops = message -> message.topic().endsWith("order");
    int before = orders().size();
    site.run(12_000);
    assertThat(
            orders().stream()
                .skip(before)
                .map(order -> StringUtils.substringAfter(order, "orderId")))
        .hasSizeGreaterThan(5)
        .satisfies(resends -> assertThat(Set.copyOf(resends)).hasSize(1));
    assertThat(vehicle.at.x).isEqualTo(6);
    radio.down.drops = message -> false;
    arrive();
    assertOneUnbrokenOrder();
  }

  @Test
  void lostAndDoubledMessagesChangeNothing() {
    site.run(1_000);
    for (DelayLine<?> line : List.of(radio.up, radio.down)) {
      line.loss = 0.3;
      line.doubling = 0.5;
    }
    setOff();
    arrive();
    assertOneUnbrokenOrder();
  }

  @Test
  void anOldStateIsIgnored() {
    setOff();
    Message old = radio.states.get(radio.states.size() - 1);
    driveTo(8);
    for (int i = 0; i < 5; i++) {
      site.fromVehicle(old);
      site.step();
    }
    arrive();
    assertOneUnbrokenOrder();
  }

  @Test
  void afterACancelledTripItEndsItsBaseAndIsIdle() {
    setOff();
    site.send("{'type':'request','agent':'v','cancel':true}");
    site.run(20_000);
    assertThat(vehicle.at).isEqualTo(ExampleHall.at("A3"));
    assertThat(vehicle.isIdle()).isTrue();
    assertOneUnbrokenOrder();
  }

  @Test
  void aNewGoalIsStitchedOntoTheBase() {
    setOff();
    site.send(ExampleHall.trip("v", "u", "S5", 6));
    site.runUntil(() -> site.hasArrived("u"));
    assertOneUnbrokenOrder();
  }

  @Test
  void aClosureOnTheBaseStopsItShortAndItGoesRound() {
    setOff();
    driveTo(1);
    close("A3");
    site.runUntil(
        () -> {
          assertThat(vehicle.at.distance(ExampleHall.at("A3"))).isGreaterThan(2);
          return site.hasArrived("t");
        });
    assertThat(vehicle.instantActions).containsOnlyOnce("cancelOrder");
    assertThat(vehicle.rejections).isEmpty();
  }

  @Test
  void itsBaseStaysHeldUntilACancelHasWorked() {
    vehicle.knowsOnlyNodes = true;
    setOff();
    radio.down.drops = message -> message.payload().contains("cancelOrder");
    int before = site.positions.size();
    close("A3");
    driveTo(4);
    radio.down.drops = message -> false;
    driveTo(5.8);
    assertThat(haltsSince(before)).isEmpty();
    site.run(1_000);
    assertThat(haltsSince(before)).containsExactly(Places.node("A3"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pause", "emergency stop"})
  void aVehicleThatMayGoOnAtAnyMomentKeepsItsBase(String cause) {
    setOff();
    driveTo(1);
    int before = site.positions.size();
    vehicle.paused = cause.equals("pause");
    vehicle.emergencyStop = !vehicle.paused;
    assertItKeepsA3();
    assertThat(haltsSince(before)).isEmpty();
    vehicle.paused = false;
    vehicle.emergencyStop = false;
    site.runUntil(() -> site.hasArrived("t"));
    assertOneUnbrokenOrder();
  }

  @Test
  void aPausedVehicleWithNoOrderIsHaltedAndSentNone() {
    vehicle.paused = true;
    site.run(1_000);
    site.send(ExampleHall.trip("v", "t", "A7", 6));
    site.run(10_000);
    assertThat(site.positions).isNotEmpty().allMatch(AgentPosition::getHalted);
    assertThat(orders()).isEmpty();
    vehicle.paused = false;
    arrive();
  }

  @Test
  void inManualModeItIsHaltedWhereverItIsTakenAndSentNothing() {
    setOff();
    driveTo(1);
    int before = site.positions.size();
    int sent = site.published.size();
    vehicle.setMode("MANUAL");
    site.run(1_000);
    moveTo(4.5, 7.5);
    site.run(10_000);
    assertThat(haltsSince(before)).extracting(Place::getY).containsExactly(0.0, 7.5);
    assertThat(site.published).hasSize(sent);

    vehicle.setMode("AUTOMATIC");
    site.run(10_000);
    assertThat(site.conditions())
        .as("it stands on no edge")
        .containsExactly(VehicleCondition.UNAVAILABLE);
    assertThat(vehicle.at).isEqualTo(new Coordinate(4.5, 7.5));
    moveTo(4.5, 6.2);
    arrive();
    assertThat(vehicle.rejections).isEmpty();
  }

  @Test
  void aFatalErrorEndsTheOrderAndTheTripGoesOnOnceItIsCleared() {
    setOff();
    driveTo(1);
    vehicle.error("motor", "FATAL");
    site.run(10_000);
    assertThat(vehicle.isIdle()).isTrue();
    assertThat(lastPosition().getHalted()).isTrue();
    vehicle.clearErrors();
    arrive();
    assertThat(vehicle.rejections).isEmpty();
  }

  @Test
  void aVehicleWithNoPositionThatIsLeftBetweenNodesKeepsItsHolds() {
    vehicle.knowsOnlyNodes = true;
    setOff();
    driveTo(2);
    vehicle.reboot(0);
    assertItKeepsA3();
    moveTo(0, 0);
    arrive();
  }

  @Test
  void aVehicleThatIsLostKeepsItsHolds() {
    setOff();
    driveTo(1);
    vehicle.localized = false;
    vehicle.publishState();
    assertItKeepsA3();
    assertThat(vehicle.isIdle()).isTrue();
    vehicle.localized = true;
    arrive();
  }

  @Test
  void aVehicleOffItsRouteIsStoppedAndReportedWhereItIs() {
    setOff();
    moveTo(1, 1.5);
    site.run(2_000);
    assertThat(vehicle.isIdle()).isTrue();
    assertThat(lastPosition().getAt().getY()).isGreaterThan(1);
  }

  @Test
  void aVehicleThatStopsShortIsNotReportedAtTheNode() {
    vehicle.shortfall = 0.3;
    site.run(1_000);
    site.send(ExampleHall.trip("v", "t", "A2", 0));
    site.run(20_000);
    assertThat(site.positions).noneMatch(position -> "A2".equals(position.getAt().getNode()));
    vehicle.shortfall = 0;
    site.runUntil(() -> site.hasArrived("t"));
  }

  @Test
  void aRejectedOrderHaltsItAndIsTriedEverLessOften() {
    vehicle.refusesOrders = true;
    site.run(1_000);
    site.send(ExampleHall.trip("v", "t", "A7", 6));
    site.run(60_000);
    assertThat(vehicle.rejections).hasSizeBetween(4, 7);
    assertThat(lastPosition().getHalted()).isTrue();
    vehicle.refusesOrders = false;
    arrive();
  }

  @Test
  void anOrderThatIsStillOnItsWayKeepsItsPlacesHeld() {
    site.run(1_000);
    radio.down.stalled = true;
    site.send(ExampleHall.trip("v", "t", "A7", 6));
    site.run(1_000);
    int before = site.positions.size();
    close("A2");
    site.run(1_000);
    vehicle.publishState();
    site.killBridge(Death.AFTER_PUBLISHING);
    site.startBridge();
    assertItKeepsA3();
    assertThat(haltsSince(before)).isEmpty();
    radio.down.stalled = false;
    site.runUntil(() -> site.hasArrived("t"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aVehicleThatHasDroppedOffStillDrivesItsBaseAndKeepsIt(boolean will) {
    setOff();
    site.disconnect(vehicle, will);
    assertItKeepsA3();
    assertThat(vehicle.at).isEqualTo(ExampleHall.at("A3"));
    assertThat(site.conditions()).first().isEqualTo(VehicleCondition.OFFLINE);
    site.connect(vehicle);
    arrive();
    assertOneUnbrokenOrder();
  }

  @Test
  void aVehicleThatWasTakenOutOfItsFleetMeanwhileGetsNoOrderByItsOldGrant() {
    site.run(1_000);
    radio.down.drops = message -> message.topic().endsWith("order");
    site.send(ExampleHall.trip("v", "t", "A7", 6));
    site.run(1_000);
    site.disconnect(vehicle, true);
    site.send("{'type':'position','agent':'v','gone':true}");
    site.add("other", version, "A5");
    site.run(1_000);
    site.send(ExampleHall.trip("other", "o", "A3", 6));
    site.runUntil(() -> site.hasArrived("o"));
    radio.down.drops = message -> false;
    site.connect(vehicle);
    site.run(20_000);
    assertThat(vehicle.orders).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -3_600_000})
  void aRebootedVehicleGoesOnFromWhereItStands(long clockErrorMs) {
    setOff();
    driveTo(4.5);
    vehicle.reboot(clockErrorMs);
    arrive();
    assertThat(vehicle.orders.stream().map(order -> order.get("orderId")).distinct()).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(Death.class)
  void theBridgeMayDieInAnyTurnWithNoSecondOrderAndNoSecondAction(Death death) {
    // Only turns that send something differ from each other.
    List<Integer> busy = new ArrayList<>();
    workWithDeathAt(-1, death, busy);
    assertThat(busy).hasSizeGreaterThan(5);
    for (int turn : busy) {
      start();
      workWithDeathAt(turn, death, new ArrayList<>());
      assertThat(vehicle.instantActions).as("turn %d", turn).doesNotContain("cancelOrder");
      assertThat(vehicle.rejections).isEmpty();
      assertThat(vehicle.actionsRun).hasSize(2);
      assertThat(outcomes()).containsExactly(ActionOutcome.FINISHED, ActionOutcome.FINISHED);
    }
  }

  private void workWithDeathAt(int fatalTurn, Death death, List<Integer> busy) {
    site.run(500);
    site.send(ExampleHall.actions("v", "t", "pick", "beep"));
    site.send(ExampleHall.trip("v", "t", "A4", 6));
    for (int turn = 0; turn < 160; turn++) {
      int before = site.published.size() + site.positions.size() + site.results.size();
      if (turn == fatalTurn) {
        site.killBridge(death);
        site.run(700);
        site.startBridge();
      }
      site.step();
      if (site.published.size() + site.positions.size() + site.results.size() > before) {
        busy.add(turn);
      }
    }
  }

  @Test
  void aBridgeThatHasLostItsStoreStopsTheVehicleFirst() {
    setOff();
    site.killBridge(Death.AFTER_PUBLISHING);
    site.store.replaceAll((key, bytes) -> new byte[] {'{'});
    site.startBridge();
    arrive();
    assertThat(vehicle.instantActions).containsOnlyOnce("cancelOrder");
    assertThat(vehicle.rejections).isEmpty();
  }

  @Test
  void anotherControllersOrderIsLeftAlone() {
    setOff();
    arrive();
    site.run(1_000);
    String order =
        orders().get(0).replace(vehicle.orderId(), "theirs").replace("\"x\":0.0", "\"x\":18.0");
    vehicle.receive(vehicle.topic("order"), order);
    int sent = orders().size();
    site.send(ExampleHall.trip("v", "u", "D7", 6));
    site.run(60_000);
    assertThat(vehicle.orderId()).isEqualTo("theirs");
    assertThat(orders()).hasSize(sent);
    assertThat(vehicle.instantActions).doesNotContain("cancelOrder");
    assertThat(lastPosition().getHalted()).isTrue();
  }

  @Test
  void itsFactsheetBoundsTheOrders() {
    vehicle.maxNodes = 2;
    vehicle.orderIntervalSeconds = 5;
    setOff();
    long start = site.now;
    arrive();
    assertThat(vehicle.orders).hasSize(6);
    assertThat(site.now - start).isGreaterThan(5 * 5_000);
  }

  @Test
  void aProfileWithNoRadiusIsNotDriven() {
    site.define(ExampleHall.withRadius(0));
    site.run(5_000);
    assertThat(site.positions).isEmpty();
    assertThat(site.conditions()).containsExactly(VehicleCondition.UNAVAILABLE);
    site.define(ExampleHall.withRadius(0.5));
    setOff();
  }

  @Test
  void aProfileForALoadNeedsARadiusToo() {
    MapChange hall = ExampleHall.withRadius(0.5);
    hall.setProfiles(
        List.of(
            hall.getProfiles().get(0), AgentProfile.newBuilder().setName("agv:loaded").build()));
    site.define(hall);
    site.run(5_000);
    assertThat(site.positions).isEmpty();
  }

  @Test
  void aMapWithACurveIsDrivenOnlyOnceTheRuleAllowsForIt() {
    MapChange hall = MapChange.newBuilder(ExampleHall.withRadius(0.5)).build();
    hall.getDefine().getGraph().getEdges().stream()
        .filter(edge -> edge.getId().equals("A1>A2"))
        .forEach(edge -> edge.setLength(3.5));
    site.define(hall);
    site.run(5_000);
    assertThat(site.positions).isEmpty();
    site.rules = List.of(new VehicleRule("*", "*", "{serial}", "hall", "agv", 0.1, 0.5, 0.8));
    site.startBridge();
    setOff();
    moveTo(1.5, 0.8);
    arrive();
    assertOneUnbrokenOrder();
  }

  @Test
  void aCriticalErrorEndsTheOrderAndANewOneIsTried() {
    setOff();
    driveTo(1);
    vehicle.error("NODE_UNREACHABLE", vehicle.v3 ? "CRITICAL" : "WARNING");
    arrive();
    assertThat(vehicle.instantActions.contains("cancelOrder")).isEqualTo(vehicle.v3);
  }

  @Test
  void aVehicleWhoseRuleHasChangedIsStoppedBeforeItJoinsAnew() {
    setOff();
    site.killBridge(Death.AFTER_PUBLISHING);
    site.rules = List.of(new VehicleRule("*", "*", "new-{serial}", "hall", "agv", 0.1, 0.5, null));
    site.startBridge();
    site.run(2_000);
    assertThat(vehicle.isIdle()).isTrue();
    assertThat(lastPosition().getAgent()).isEqualTo("new-v");
  }

  @Test
  void aVehicleOnAFloorThatTheMapLacksIsNotDriven() {
    vehicle.mapId = "cellar";
    site.run(5_000);
    assertThat(site.positions).isEmpty();
  }

  @Test
  void anIdleVehicleGivesWay() {
    site.add("other", version, "E3");
    site.run(1_000);
    site.send(ExampleHall.trip("v", "t", "E3", 6));
    site.runUntil(() -> site.hasArrived("t"));
  }

  @Test
  void requestsForItsStateDoNotPileUp() {
    site.run(1_000);
    for (int i = 0; i < 30; i++) {
      site.connect(vehicle);
      site.run(500);
    }
    setOff();
    assertThat(vehicle.instantActionsListed()).isLessThan(20);
  }

  // Actions

  @Test
  void actionsRunAtTheLastNodeBeforeTheNextTripAndEachEndIsTold() {
    site.run(1_000);
    site.send(
        "{'type':'vehicle-actions','agent':'v','request':'t','actions':[{'name':'pick','parameters':"
            + "[{'key':'load','value':'7'},{'key':'height','value':'1.5','json':true}]},{'name':'fumble'}]}");
    setOff();
    arrive();
    site.send(ExampleHall.trip("v", "u", "A1", 6));
    site.runUntil(() -> site.results.size() == 2);
    assertThat(vehicle.at).isEqualTo(ExampleHall.at("A7"));
    assertThat(vehicle.actionsRun.get(0).get("actionParameters"))
        .hasToString("[{\"key\":\"load\",\"value\":\"7\"},{\"key\":\"height\",\"value\":1.5}]");
    assertThat(site.results)
        .containsExactly(
            new ActionResult("v", "t", 0, "pick", ActionOutcome.FINISHED, "done"),
            new ActionResult("v", "t", 1, "fumble", ActionOutcome.FAILED, "dropped it"));
    site.runUntil(() -> site.hasArrived("u"));
  }

  @Test
  void actionsThatComeAfterTheArrivalRunOnceHoweverOftenTheyAreSent() {
    setOff();
    arrive();
    for (int i = 0; i < 2; i++) {
      site.send(ExampleHall.actions("v", "t", "pick"));
      site.run(5_000);
    }
    assertThat(vehicle.actionsRun).hasSize(1);
    assertThat(outcomes()).containsExactly(ActionOutcome.FINISHED);
  }

  @Test
  void actionsThatCannotRunSayWhy() {
    site.run(1_000);
    site.send(ExampleHall.actions("nobody", "t", "pick"));
    site.send(
        "{'type':'vehicle-actions','agent':'v','request':'x','actions':[{'name':'pick','parameters':[{'key':'k','value':'{','json':true}]}]}");
    site.send(ExampleHall.actions("v", "replaced", "pick"));
    setOff("replaced");
    setOff("t");
    arrive();
    site.send(ExampleHall.trip("v", "u", "A1", 6));
    site.run(3_000);
    site.send(ExampleHall.actions("v", "t", "pick"));
    site.run(1_000);
    assertThat(outcomes()).containsOnly(ActionOutcome.NOT_RUN);
    assertThat(site.results)
        .extracting(ActionResult::getMessage)
        .containsExactly(
            "the bridge knows no such vehicle",
            "the value of k must be JSON, and not null",
            "the trip ended as CANCELLED",
            "the vehicle does not stop at the trip's last node");
    assertThat(vehicle.actionsRun).isEmpty();
  }

  @Test
  void rejectedActionsAreNotRun() {
    site.run(1_000);
    vehicle.refusesOrders = true;
    site.send(ExampleHall.actions("v", "t", "pick"));
    site.send(ExampleHall.trip("v", "t", "A1", 0));
    site.run(5_000);
    assertThat(outcomes()).containsExactly(ActionOutcome.NOT_RUN);
    assertThat(site.results.get(0).getMessage()).startsWith("it rejected an order");
  }

  @Test
  void anActionThatMayHaveRunBeforeARebootIsNotRunAgain() {
    site.run(1_000);
    radio.up.drops = message -> true;
    site.send(ExampleHall.actions("v", "t", "pick"));
    site.send(ExampleHall.trip("v", "t", "A1", 0));
    site.runUntil(() -> !vehicle.actionsRun.isEmpty());
    site.disconnect(vehicle, true);
    vehicle.reboot(0);
    radio.up.drops = message -> false;
    site.connect(vehicle);
    site.run(10_000);
    assertThat(vehicle.actionsRun).hasSize(1);
    assertThat(outcomes()).containsExactly(ActionOutcome.UNKNOWN);
  }

  /** Returns once the vehicle has the first order of a trip to A7. Its base then ends on A3. */
  private void setOff() {
    setOff("t");
  }

  private void setOff(String id) {
    site.runUntil(() -> !site.answers.isEmpty());
    site.run(500);
    int before = vehicle.orders.size();
    site.send(ExampleHall.trip("v", id, "A7", 6));
    site.runUntil(() -> vehicle.orders.size() > before);
    site.run(300);
  }

  private void driveTo(double x) {
    site.runUntil(() -> vehicle.at.x >= x);
  }

  private void arrive() {
    site.runUntil(() -> site.hasArrived("t"));
    assertThat(vehicle.at.distance(ExampleHall.at("A7"))).isLessThan(0.11);
  }

  private void moveTo(double x, double y) {
    vehicle.at = new Coordinate(x, y);
    vehicle.publishState();
  }

  private void close(String node) {
    site.send(
        "{'type':'map-change','map':'hall','edits':[{'op':'BLOCK','name':'spill','area':{'places':[{'node':'%s'}]}}]}"
            .formatted(node));
  }

  /** Another vehicle wants A3 for over a minute, and must not get it. It is then sent away. */
  private void assertItKeepsA3() {
    ModelVehicle other = site.add("other", version, "C3");
    site.run(1_000);
    site.send(ExampleHall.trip("other", "o", "A3", 6));
    site.run(70_000);
    assertThat(other.at.y).isGreaterThan(2.9);
    site.send(ExampleHall.trip("other", "away", "P1", 6));
  }

  private void assertOneUnbrokenOrder() {
    assertThat(vehicle.orders.stream().map(order -> order.get("orderId")).distinct()).hasSize(1);
    assertThat(vehicle.rejections).isEmpty();
    assertThat(vehicle.instantActions).doesNotContain("cancelOrder");
  }

  private List<String> orders() {
    return site.published.stream()
        .filter(message -> message.topic().equals(vehicle.topic("order")))
        .map(Message::payload)
        .toList();
  }

  private List<Place> haltsSince(int count) {
    return site.positions.stream()
        .skip(count)
        .filter(position -> position.getHalted() && position.getAgent().equals("v"))
        .map(AgentPosition::getAt)
        .toList();
  }

  private AgentPosition lastPosition() {
    return site.positions.get(site.positions.size() - 1);
  }

  private List<ActionOutcome> outcomes() {
    return site.results.stream().map(ActionResult::getOutcome).toList();
  }
}
