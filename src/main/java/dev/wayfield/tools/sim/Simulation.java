package dev.wayfield.tools.sim;

import dev.wayfield.client.ClusterUnavailableException;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Edit;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Drives a fleet in real time. The seed fixes each agent's start, trips and noise, and the
 * closures. How far the agents get depends on how fast the answers come.
 */
public final class Simulation {
  private static final long TICK_MS = 10;
  private static final long MAX_SILENCE_MS = 60_000;

  /** With a second step granted, a member need not wait for the answer to each position. */
  private static final int GRANTED_STEPS = 2;

  /**
   * What a fleet is like.
   *
   * @param noise the standard deviation of each reported coordinate, in the map's unit of length
   * @param namePrefix begins the name of each agent, goal and overlay
   * @param closures whether to close parts of the map now and then
   * @param coordinated whether the agents are members of the map's fleet
   */
  public record Settings(
      SimulationScenario scenario,
      int agents,
      long seed,
      double stepsPerSecond,
      double noise,
      String namePrefix,
      boolean closures,
      boolean coordinated) {
    public Settings {
      if (coordinated && scenario == SimulationScenario.CHASE) {
        throw new IllegalArgumentException("a chase cannot be coordinated");
      }
      if (agents < 1 || agents > 1_000_000) {
        throw new IllegalArgumentException("the number of agents must be from 1 to 1000000");
      }
      if (!(stepsPerSecond >= 0.01 && stepsPerSecond <= 100)) {
        throw new IllegalArgumentException("the steps a second must be from 0.01 to 100");
      }
      if (!(noise >= 0 && noise <= 1_000_000)) {
        throw new IllegalArgumentException("the noise must be from 0 to 1000000");
      }
    }
  }

  private final WayfieldClient client;
  private final String mapName;
  private final Network network;
  private final Settings settings;

  /** The service must have {@code map} under that name. This copy only serves to choose places. */
  public Simulation(WayfieldClient client, String mapName, LiveMap map, Settings settings) {
    this.client = client;
    this.mapName = mapName;
    this.network = map.network(map.layout().profile(map.profiles().agent(null, 0)));
    this.settings = settings;
    if (settings.coordinated() && map.layout() instanceof MeshLayout) {
      throw new IllegalArgumentException("a fleet cannot be coordinated on a mesh");
    }
  }

  /**
   * Runs until {@code isOver} accepts what has happened so far, then takes its agents, goals and
   * links away.
   *
   * @param log receives a sentence for each closure
   * @throws ClusterUnavailableException if the service stops answering
   */
  public SimulationReport run(Predicate<SimulationReport> isOver, Consumer<String> log)
      throws InterruptedException {
    var random = new Random(settings.seed());
    Building building =
        settings.scenario() == SimulationScenario.BUILDING
            ? new Building(network, settings.namePrefix(), random)
            : null;
    OpenPlaces places = building == null ? new OpenPlaces(network, random) : building.places();
    TrafficFeed feed =
        settings.scenario() == SimulationScenario.TRAFFIC ? TrafficFeed.on(network, places) : null;
    var trips = new RequestGenerator(settings, places, feed != null, random);
    MovementModel motion = MovementModel.on(network, places, random);
    long startMs = System.currentTimeMillis();
    var stats = new AnswerCounter(startMs);
    var sensor = new PositionSensor(network, settings.noise());
    var collisions = new CollisionCounter(network.layout());
    var context =
        new SimulatedAgent.World(client, mapName, places, motion, sensor, trips, stats, collisions);
    var closures =
        new ClosureGenerator(context, network, settings, building, feed, random.nextLong(), log);
    List<Place> starts =
        settings.coordinated() ? places.distinct(settings.agents(), random) : List.of();
    List<Actor> fleet = new ArrayList<>();
    List<Edit> laid = new ArrayList<>(trips.namedGoals());
    laid.addAll(building == null ? List.of() : building.links());
    edit(building == null ? List.of() : building.profiles(), laid);
    try {
      populate(fleet, context, starts, random, startMs);
      boolean underWay = false;
      while (true) {
        long nowMs = System.currentTimeMillis();
        if (stats.nextSteps() < fleet.size()) {
          // The clock starts once the fleet is under way, however long a cold service takes.
          startMs = nowMs;
        }
        SimulationReport report =
            stats.report(Duration.ofMillis(nowMs - startMs), collisions.collisions());
        if (isOver.test(report)) {
          return report;
        }
        if (nowMs - stats.lastAnswerMs() > MAX_SILENCE_MS + stepMs()) {
          throw new ClusterUnavailableException(
              "The service has not answered for a minute; is it running?", null);
        }
        underWay = underWay || fleet.stream().allMatch(Actor::isReady);
        if (underWay) {
          fleet.forEach(agent -> agent.tick(nowMs));
        }
        closures.tick(nowMs - startMs);
        Thread.sleep(TICK_MS);
      }
    } finally {
      fleet.forEach(agent -> agent.leave(System.currentTimeMillis()));
      edit(
          List.of(),
          laid.stream()
              .map(each -> Edit.newBuilder().setOp(Op.LIFT).setName(each.getName()).build())
              .toList());
    }
  }

  /** Members join one by one, so that those who have can be taken away again after a failure. */
  private void populate(
      List<Actor> fleet,
      SimulatedAgent.World context,
      List<Place> starts,
      Random random,
      long nowMs) {
    double lookahead =
        settings.coordinated()
            ? GRANTED_STEPS * MovementModel.usualStep(network, context.places(), random)
            : 0;
    if (settings.scenario() == SimulationScenario.CHASE) {
      fleet.add(
          new SimulatedAgent(
              context, context.trips().player(), null, random.nextLong(), stepMs() * 2 / 3, nowMs));
    }
    for (int number = 1; fleet.size() < settings.agents(); number++) {
      String kind = settings.namePrefix() + settings.scenario().agentKind(number);
      String profile = settings.scenario() == SimulationScenario.BUILDING ? kind : null;
      String name = kind + "-" + number;
      fleet.add(
          settings.coordinated()
              ? new SimulatedMember(
                  context,
                  name,
                  profile,
                  starts.get(number - 1),
                  random.nextLong(),
                  stepMs(),
                  lookahead)
              : new SimulatedAgent(context, name, profile, random.nextLong(), stepMs(), nowMs));
    }
  }

  private long stepMs() {
    return Math.round(1000 / settings.stepsPerSecond());
  }

  /** Does not wait for the status, because the client's later requests see the change anyway. */
  private void edit(List<AgentProfile> profiles, List<Edit> edits) {
    if (!edits.isEmpty()) {
      var unused =
          client.sendChange(
              MapChange.newBuilder().setMap(mapName).setProfiles(profiles).setEdits(edits).build());
    }
  }
}
