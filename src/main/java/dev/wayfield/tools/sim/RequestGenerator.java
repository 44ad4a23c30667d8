package dev.wayfield.tools.sim;

import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Generates a scenario's route requests. Goals are few and shared, as in a real fleet. */
final class RequestGenerator {
  private static final int DOCKS = 6;
  private static final int POPULAR_PLACES = 40;

  private final SimulationScenario scenario;
  private final boolean fastest;
  private final String player;
  private final List<Place> popular;
  private final List<Edit> docks = new ArrayList<>();

  RequestGenerator(
      Simulation.Settings settings, OpenPlaces places, boolean fastest, Random random) {
    this.fastest = fastest;
    scenario = settings.scenario();
    player = settings.namePrefix() + "player";
    // Members cannot stand on one place, so they get more places, and docks with room for all.
    int crowd = settings.coordinated() ? settings.agents() : 1;
    popular =
        Stream.generate(() -> places.any(random)).limit(Math.max(POPULAR_PLACES, crowd)).toList();
    if (hasDocks()) {
      for (Place place : places.spreadOut(DOCKS, random)) {
        String name = settings.namePrefix() + "dock-" + (docks.size() + 1);
        Area area =
            settings.coordinated()
                ? Area.newBuilder().setPlaces(places.around(place, crowd / DOCKS + 1)).build()
                : ClosureSite.of(place);
        docks.add(Edit.newBuilder().setOp(Op.GOAL).setArea(area).setName(name).build());
      }
    }
  }

  private boolean hasDocks() {
    return scenario == SimulationScenario.WAREHOUSE || scenario == SimulationScenario.BUILDING;
  }

  /** The edits that define the named goals of the requests. */
  List<Edit> namedGoals() {
    return docks;
  }

  /** The agent that the others chase. */
  String player() {
    return player;
  }

  boolean isChaser(String agent) {
    return scenario == SimulationScenario.CHASE && !agent.equals(player);
  }

  /** The request for an agent's trip with this number, drawn from the agent's own random source. */
  RouteRequest.Builder request(String agent, int number, Random random) {
    RouteRequest.Builder request = RouteRequest.newBuilder().setAgent(agent);
    if (isChaser(agent)) {
      return request.setChase(player);
    }
    if (hasDocks() && number % 2 == 0) {
      return request.setGoal(docks.get(random.nextInt(docks.size())).getName());
    }
    // Drivers do not change their road for a small gain.
    return request
        .setTo(popular.get(random.nextInt(popular.size())))
        .setFastest(fastest)
        .setSwitchMargin(scenario == SimulationScenario.TRAFFIC ? 0.05 : 0);
  }
}
