package dev.wayfield.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Times our side and a peer on some maps, round after round, until the ratios are known well
 * enough. Every round starts new JVMs, because one JVM's iterations agree far better than two JVMs
 * do.
 */
final class PeerComparison {
  /** Of one map in one round, in microseconds. */
  record Times(double ours, double peer) {
    double ratio() {
      return peer / ours;
    }
  }

  private static final int MIN_ROUNDS = 3;
  private static final int MAX_ROUNDS = 12;
  private static final double MAX_ERROR = 0.1;
  private final List<List<Times>> rounds = new ArrayList<>();

  private PeerComparison() {}

  /** {@code round} gives the times of the maps, in their order. */
  static void print(String title, List<String> maps, Function<List<String>, List<Times>> round) {
    var comparison = new PeerComparison();
    do {
      comparison.rounds.add(round.apply(maps));
      System.err.println(title + ": " + comparison.rounds.get(comparison.rounds.size() - 1));
    } while (!comparison.isDone());
    comparison.print(title, maps);
  }

  private boolean isDone() {
    Samples ratios = samples(Times::ratio);
    return rounds.size() >= MAX_ROUNDS
        || (rounds.size() >= MIN_ROUNDS
            && Math.max(ratios.errorOfOneMap(), ratios.errorOfMean()) < MAX_ERROR);
  }

  private void print(String title, List<String> maps) {
    Samples ours = samples(Times::ours);
    Samples peer = samples(Times::peer);
    Samples ratios = samples(Times::ratio);
    BenchFigures.table(title, "map", "Wayfield, µs", "peer, µs", "ratio");
    for (int map = 0; map < maps.size(); map++) {
      BenchFigures.row(maps.get(map), ours.mean(map), peer.mean(map), ratios.mean(map));
    }
    BenchFigures.row("geometric mean", ours.mean(), peer.mean(), ratios.mean());
    BenchFigures.row("error of a map, %", "", "", 100 * ratios.errorOfOneMap());
    BenchFigures.row("error of the mean, %", "", "", 100 * ratios.errorOfMean());
    BenchFigures.row("rounds", "", "", rounds.size());
  }

  private Samples samples(ToDoubleFunction<Times> figure) {
    return new Samples(
        rounds.stream().map(round -> round.stream().mapToDouble(figure).toArray()).toList());
  }
}
