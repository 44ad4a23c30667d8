package dev.wayfield.vda5050;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wayfield.events.ActionOutcome;
import dev.wayfield.events.ActionResult;
import dev.wayfield.events.RouteRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.locationtech.jts.geom.Coordinate;

/**
 * Vehicles of every version do random trips over bad links, while things break. {@link ModelSite}
 * checks safety after each step. Once the faults end, every trip must arrive and every action must
 * have one result. {@code -Dvda5050.seeds=N} runs more seeds, from {@code -Dvda5050.seed}.
 */
class BridgeSimulationTest {
  private static final List<String> VERSIONS = List.of("2.0.0", "2.1.0", "3.0.0");
  private static final int VEHICLES = 9;
  private static final long FAULTY_MS = 180_000;

  static LongStream seeds() {
    long first = Long.getLong("vda5050.seed", 0);
    return LongStream.range(first, first + Long.getLong("vda5050.seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noTwoCouldEverTouchAndAllWorkEnds(long seed) {
    var shift = new Shift(seed);
    shift.run(true);
    shift.checkActions();
    assertThat(shift.tripsSent).isGreaterThan(VEHICLES);
  }

  @Test
  void withNoFaultNoOrderIsRejectedOrCancelled() {
    var shift = new Shift(1);
    shift.run(false);
    shift.checkActions();
    assertThat(shift.site.results)
        .isNotEmpty()
        .allMatch(result -> result.getOutcome() == ActionOutcome.FINISHED);
    for (ModelVehicle vehicle : shift.vehicles) {
      assertThat(vehicle.rejections).isEmpty();
      assertThat(vehicle.instantActions).doesNotContain("cancelOrder");
    }
  }

  @Test
  void theCheckFailsIfTheProfileIsSmallerThanTheVehicles() {
    passAVehicleBesideTheLane(0.5);
    assertThatThrownBy(() -> passAVehicleBesideTheLane(0.1)).hasMessageContaining("could touch");
  }

  private static void passAVehicleBesideTheLane(double radius) {
    var site = new ModelSite(0, radius);
    site.add("moving", "2.1.0", "A1");
    site.add("parked", "2.1.0", "A2").at = new Coordinate(4.5, 0.6);
    site.run(1_000);
    site.send(ExampleHall.trip("moving", "t", "A3", 6));
    site.runUntil(() -> site.hasArrived("t"));
  }

  private static final class Shift {
    final ModelSite site;
    final Random random;
    final List<ModelVehicle> vehicles = new ArrayList<>();
    final Map<ModelVehicle, String> trips = new HashMap<>();
    final Map<String, String> goalsWithActions = new HashMap<>();
    final Map<Object, Runnable> repairs = new LinkedHashMap<>();
    int tripsSent;
    boolean hasFaults;

    Shift(long seed) {
      site = new ModelSite(seed, 0.5);
      random = site.random;
      for (int i = 0; i < VEHICLES; i++) {
        ModelVehicle vehicle = site.add("v" + i, VERSIONS.get(i % 3), ExampleHall.STATIONS.get(i));
        vehicle.knowsOnlyNodes = i == 4;
        vehicle.ownDeviation = i >= 6 ? 1.2 : 0;
        vehicle.maxNodes = i == 3 ? 3 : 0;
        vehicles.add(vehicle);
      }
      site.run(1_000);
    }

    void run(boolean faults) {
      hasFaults = faults;
      setLinks(faults ? 0.15 : 0, faults ? 600 : 0);
      for (long end = site.now + FAULTY_MS; site.now < end; site.step()) {
        vehicles.stream().filter(this::isFree).forEach(this::sendTrip);
        if (faults && random.nextInt(25) == 0) {
          breakSomething(pick(vehicles));
        }
        if (!repairs.isEmpty() && random.nextInt(25) == 0) {
          repairs.remove(pick(List.copyOf(repairs.keySet()))).run();
        }
      }
      repairs.values().forEach(Runnable::run);
      setLinks(0, 0);
      site.runUntil(
          () ->
              vehicles.stream().allMatch(this::isFree)
                  && site.results.size() >= 2 * goalsWithActions.size());
    }

    private void setLinks(double loss, int delayMs) {
      site.toService.maxDelayMs = delayMs;
      site.toBridge.maxDelayMs = delayMs;
      for (ModelSite.Radio radio : site.radios.values()) {
        for (DelayLine<?> line : List.of(radio.up, radio.down)) {
          line.loss = loss;
          line.doubling = loss;
          line.maxDelayMs = delayMs;
        }
      }
    }

    private boolean isFree(ModelVehicle vehicle) {
      return !trips.containsKey(vehicle) || site.hasArrived(trips.get(vehicle));
    }

    private void sendTrip(ModelVehicle vehicle) {
      String id = "trip-" + tripsSent++;
      String goal = pick(ExampleHall.STATIONS);
      if (random.nextInt(3) == 0) {
        goalsWithActions.put(id, goal);
        site.send(ExampleHall.actions(vehicle.serial, id, id + "/0", id + "/1"));
      }
      trips.put(vehicle, id);
      RouteRequest trip = ExampleHall.trip(vehicle.serial, id, goal, 3 * random.nextInt(4));
      trip.setTolerance(hasFaults && random.nextInt(5) == 0 ? 0.6 : 0);
      site.send(trip);
    }

    private void breakSomething(ModelVehicle vehicle) {
      ModelSite.Radio radio = site.radios.get(vehicle);
      // One that knows only nodes is lost if it is switched off between two.
      boolean mayDropOrder = !vehicle.knowsOnlyNodes;
      switch (random.nextInt(15)) {
        case 0 -> sendTrip(vehicle);
        case 1 -> {
          site.send("{'type':'request','agent':'%s','cancel':true}".formatted(vehicle.serial));
          trips.remove(vehicle);
        }
        case 2 -> {
          String node = "ABCD".charAt(random.nextInt(4)) + "" + (1 + random.nextInt(7));
          site.send(
              "{'type':'map-change','map':'hall','edits':[{'op':'BLOCK','name':'%s','ttlMs':8000,'area':{'places':[{'node':'%s'}]}}]}"
                  .formatted(node, node));
        }
        case 3 -> until(vehicle, () -> vehicle.paused = true, () -> vehicle.paused = false);
        case 4 -> until(vehicle, () -> vehicle.error("motor", "FATAL"), vehicle::clearErrors);
        case 5 ->
            until(vehicle, () -> vehicle.refusesOrders = true, () -> vehicle.refusesOrders = false);
        case 6 ->
            until(
                vehicle,
                () -> site.disconnect(vehicle, random.nextBoolean()),
                () -> site.connect(vehicle));
        case 7 ->
            until(radio.down, () -> radio.down.stalled = true, () -> radio.down.stalled = false);
        case 8 ->
            until(
                site.toService,
                () -> site.toService.stalled = true,
                () -> {
                  site.engine.restart();
                  site.toService.stalled = false;
                });
        case 9, 10 ->
            until(
                site,
                () -> site.killBridge(pick(List.of(ModelSite.Death.values()))),
                site::startBridge);
        case 11 -> {
          if (mayDropOrder) {
            until(vehicle, () -> vehicle.setMode("MANUAL"), () -> vehicle.setMode("AUTOMATIC"));
          }
        }
        case 12 -> {
          if (mayDropOrder) {
            until(
                vehicle,
                () -> {
                  site.disconnect(vehicle, true);
                  vehicle.reboot(-60_000L * random.nextInt(2));
                },
                () -> site.connect(vehicle));
          }
        }
        case 13 -> until(radio.up, () -> radio.up.stalled = true, () -> radio.up.stalled = false);
        default ->
            until(
                site.toBridge,
                () -> site.toBridge.stalled = true,
                () -> site.toBridge.stalled = false);
      }
    }

    private void until(Object victim, Runnable fault, Runnable repair) {
      if (repairs.putIfAbsent(victim, repair) == null) {
        fault.run();
      }
    }

    /** Each action's name is its trip and its index. */
    void checkActions() {
      List<JsonNode> run =
          vehicles.stream().flatMap(vehicle -> vehicle.actionsRun.stream()).toList();
      List<String> names = run.stream().map(action -> action.get("actionType").asText()).toList();
      assertThat(names).doesNotHaveDuplicates();
      for (JsonNode action : run) {
        String trip = StringUtils.substringBefore(action.get("actionType").asText(), "/");
        assertThat(action.get("at").asText()).isEqualTo(goalsWithActions.get(trip));
      }
      assertThat(site.results.stream().map(ActionResult::getName))
          .doesNotHaveDuplicates()
          .hasSize(2 * goalsWithActions.size());
      for (ActionResult result : site.results) {
        if (result.getOutcome() == ActionOutcome.FINISHED
            || result.getOutcome() == ActionOutcome.NOT_RUN) {
          assertThat(names.contains(result.getName()))
              .as("%s has run", result)
              .isEqualTo(result.getOutcome() == ActionOutcome.FINISHED);
        }
      }
    }

    private <T> T pick(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }
}
