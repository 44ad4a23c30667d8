package dev.wayfield.tools.web;

import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import dev.wayfield.routing.table.DistanceTable;
import dev.wayfield.routing.table.TableBuilder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A goal's distance table in the form that the page draws, built from the viewer's own map.
 *
 * @param levels each node's cost, as a 16-bit fraction of {@code maxCost}
 * @param next each node's neighbour on a cheapest path to the goal
 * @param repaired the nodes whose cost was altered by the map's last change, as {@link
 *     PageEncoding#runs}
 * @param change that change's id
 */
@SuppressWarnings("ArrayRecordComponent") // It is only written out.
record HeatMap(
    double maxCost, ByteBuffer levels, ByteBuffer next, int[] repaired, @Nullable String change) {
  /** The level of a node that cannot reach the goal. */
  private static final int NO_WAY = 0xFFFF;

  /** Null if {@code goalOn} finds no goal on the map. */
  static @Nullable HeatMap of(
      MapCache.CachedMap view, Function<LiveMap, int @Nullable []> goalOn, double radius) {
    int[] goal = goalOn.apply(view.now());
    if (goal == null) {
      return null;
    }
    Profile profile = view.now().layout().profile(radius);
    var builder = new TableBuilder();
    var table = new DistanceTable(view.now().network(profile), goal, builder);

    // A goal that the last change placed had no table before, so nothing was repaired.
    IntStream repaired =
        Arrays.equals(goal, goalOn.apply(view.before()))
            ? differences(new DistanceTable(view.before().network(profile), goal, builder), table)
            : IntStream.empty();
    return of(table, repaired, view.lastChange());
  }

  private static HeatMap of(DistanceTable table, IntStream repaired, @Nullable String change) {
    Network network = table.network();
    Layout layout = network.layout();
    int size = PageEncoding.size(layout);
    long maxWeight =
        IntStream.range(0, layout.nodeCount())
            .mapToLong(table::weightFrom)
            .filter(weight -> weight < Network.NO_WAY)
            .max()
            .orElse(0);
    ByteBuffer levels = PageEncoding.buffer(Short.BYTES * size);
    ByteBuffer next = PageEncoding.buffer(Integer.BYTES * size);
    var arcs = new ArcBuffer();
    for (int index = 0; index < size; index++) {
      int node = PageEncoding.node(layout, index);
      long weight = table.weightFrom(node);
      long level = Math.round((NO_WAY - 1.0) * (double) weight / (double) Math.max(1, maxWeight));
      levels.putShort((short) (weight < Network.NO_WAY ? level : NO_WAY));
      next.putInt(nextNode(table, node, arcs));
    }
    return new HeatMap(
        network.cost(maxWeight), levels.flip(), next.flip(), PageEncoding.runs(repaired), change);
  }

  /** The page's number for a neighbour on a cheapest path to the goal, or -1. */
  private static int nextNode(DistanceTable table, int node, ArcBuffer arcs) {
    table.network().arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      if (arcs.weight(i) + table.weightFrom(arcs.node(i)) == table.weightFrom(node)) {
        return PageEncoding.index(table.network().layout(), arcs.node(i));
      }
    }
    return -1;
  }

  private static IntStream differences(DistanceTable before, DistanceTable after) {
    Layout layout = after.network().layout();
    return IntStream.range(0, layout.nodeCount())
        .filter(node -> before.weightFrom(node) != after.weightFrom(node))
        .map(node -> PageEncoding.index(layout, node));
  }
}
