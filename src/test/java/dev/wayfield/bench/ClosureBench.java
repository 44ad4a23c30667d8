package dev.wayfield.bench;

import dev.wayfield.bench.PeerComparison.Times;
import dev.wayfield.engine.handler.Answer;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.tools.sim.MapGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * One closure under 10,000 trips to 100 goals, until all new answers are made. The closure is a
 * cell on a random trip's route. The peer is told, at no cost, which routes it blocks, and searches
 * again for those alone. Its time is taken on a sample of them, and scaled.
 */
final class ClosureBench {
  private static final int TRIPS = 10_000;
  private static final int GOALS = 100;
  private static final int WARM_UP_CLOSURES = 10;
  private static final int CLOSURES = 40;
  private static final int PEER_SAMPLE = 3;

  private final BenchFleet load;
  private final GdxPeer peer;
  private final List<Place> onRoutes = new ArrayList<>();
  private double ourMicros;
  private double peerMicros;

  private ClosureBench(BenchMap map) {
    load = new BenchFleet(map, GOALS);
    var random = new Random(6);
    load.start(
        TRIPS, path -> onRoutes.add(path.getPath().get(random.nextInt(path.getPath().size()))));
    peer = new GdxPeer(live().network());
  }

  static void print(List<String> maps) {
    PeerComparison.print("One closure under 10,000 trips", maps, ClosureBench::inNewJvm);
  }

  private static List<Times> inNewJvm(List<String> maps) {
    return Forks.outputOf(ClosureBench.class, maps).stream()
        .map(line -> line.split(" "))
        .map(words -> new Times(Double.parseDouble(words[0]), Double.parseDouble(words[1])))
        .toList();
  }

  /** One round. It prints our time and the peer's for each map. */
  public static void main(String[] maps) {
    // Warms up the JIT compiler.
    measure(BenchMap.generated(MapGenerator.ROOMS, 128), 10 * CLOSURES);
    for (String map : maps) {
      ClosureBench bench = measure(BenchMap.named(map), CLOSURES);
      System.out.println(bench.ourMicros / CLOSURES + " " + bench.peerMicros / CLOSURES);
    }
  }

  private static ClosureBench measure(BenchMap map, int closures) {
    var bench = new ClosureBench(map);
    for (int closure = 0; closure < WARM_UP_CLOSURES + closures; closure++) {
      bench.close(bench.onRoutes.get(closure), closure >= WARM_UP_CLOSURES);
    }
    return bench;
  }

  private void close(Place cell, boolean counts) {
    List<Answer> answers = new ArrayList<>();
    var closure = PlannerFixture.edit(Op.BLOCK, "spill", 1, List.of(cell));
    double ours = BenchFigures.micros(() -> answers.addAll(load.harness.edit(closure)));
    int[] around =
        live().layout().nodesAround(new int[] {live().layout().locate(cell)}, Profile.POINT);
    peer.update(live().network(), around);
    int sample = Math.min(counts ? PEER_SAMPLE : 1, answers.size());
    double theirs = 0;
    for (int i = 0; i < sample; i++) {
      theirs +=
          replan(answers.get(i * answers.size() / sample).fullPath()) * answers.size() / sample;
    }
    if (counts) {
      ourMicros += ours;
      peerMicros += theirs;
    }
    load.harness.edit(PlannerFixture.edit(Op.LIFT, "spill", 1, List.of()));
    peer.update(live().network(), around);
  }

  /**
   * The peer's time for a trip. One with no route costs it nothing, though it would flood the map.
   */
  private double replan(FullPath ours) {
    Network network = live().network();
    if (ours.getCost() == null || !ours.getExact()) {
      return 0;
    }
    int from = network.layout().locate(ours.getFrom());
    int to = network.layout().locate(ours.getTo());
    return BenchFigures.micros(
        () -> BenchFigures.requireSameCost(ours.getCost(), peer.search(from, to)));
  }

  private LiveMap live() {
    return load.harness.planner.map(PlannerFixture.MAP);
  }
}
