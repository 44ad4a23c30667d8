package dev.wayfield.routing.fleet.jam;

import dev.wayfield.map.Layout;
import dev.wayfield.routing.fleet.ReservationTable;
import dev.wayfield.routing.fleet.Spot;
import dev.wayfield.routing.fleet.Zone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An arc of a {@link Roadmap}: one step, or on a lattice the steps from one point to the next. */
final class Move {
  final Pose from;
  final Pose to;
  final long weight;

  /** The cells between its ends. */
  final int[] via;

  private final Layout layout;
  private final @Nullable String link;
  private @Nullable List<Spot> corners;

  Move(Layout layout, Pose from, int[] via, Pose to, @Nullable String link, long weight) {
    this.layout = layout;
    this.from = from;
    this.via = via;
    this.to = to;
    this.link = link;
    this.weight = weight;
  }

  /** The spots that it enters. */
  List<Spot> steps() {
    List<Spot> steps = new ArrayList<>(via.length + 1);
    Arrays.stream(via).forEach(cell -> steps.add(Spot.at(layout, cell, null)));
    steps.add(end());
    return steps;
  }

  /** Its ends, and the cells between them at which it bends. */
  List<Spot> corners() {
    if (corners == null) {
      corners = new ArrayList<>(List.of(from.spot()));
      for (int i = 0; i < via.length; i++) {
        int before = i == 0 ? from.node : via[i - 1];
        int after = i + 1 == via.length ? to.node : via[i + 1];
        if (via[i] - before != after - via[i]) {
          corners.add(Spot.at(layout, via[i], null));
        }
      }
      corners.add(end());
    }
    return corners;
  }

  /** Whether a test holds for any of its straight stretches. */
  boolean anyStretch(BiPredicate<Spot, Spot> test) {
    List<Spot> line = corners();
    return IntStream.range(1, line.size()).anyMatch(i -> test.test(line.get(i - 1), line.get(i)));
  }

  /** The zones that it touches after its start. */
  List<Zone> zones(ReservationTable table) {
    return via.length == 0
        ? table.zonesAt(to.node)
        : IntStream.concat(Arrays.stream(via), IntStream.of(to.node))
            .mapToObj(table::zonesAt)
            .flatMap(List::stream)
            .distinct()
            .toList();
  }

  private Spot end() {
    return link == null ? to.spot() : Spot.at(layout, to.node, link);
  }
}
