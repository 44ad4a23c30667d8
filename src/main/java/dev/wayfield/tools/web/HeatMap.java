package dev.wayfield.tools.web;

import dev.wayfield.map.AgentSpec;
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
      MapCache.CachedMap view,
      Function<LiveMap, int @Nullable []> goalOn,
      AgentSpec agent,
      @Nullable String floor) {
    Profile profile = view.now().layout().profile(agent);
    LiveMap now = view.now().cutFor(profile, null);
    LiveMap before = view.before().cutFor(profile, null);
    int[] goal = goalOn.apply(now);
    if (goal == null) {
      return null;
    }
    var builder = new TableBuilder();
    var table = new DistanceTable(now.network(profile), goal, builder);

    // Nothing was repaired if the last change placed the goal, or the mesh is cut anew.
    IntStream repaired =
        !now.isCut() && !before.isCut() && Arrays.equals(goal, goalOn.apply(before))
            ? differences(new DistanceTable(before.network(profile), goal, builder), table)
            : IntStream.empty();
    return of(
        new PageNodes(view.now().cut().layout(), floor),
        table,
        now.layout().costUnit(agent),
        repaired,
        view.lastChange());
  }

  /** The page's map lacks the cuts of a radius. */
  private static HeatMap of(
      PageNodes page,
      DistanceTable table,
      double costUnit,
      IntStream repaired,
      @Nullable String change) {
    Layout shown = page.layout();
    Network network = table.network();
    Layout layout = network.layout();
    int size = page.size();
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
      int node = layout.sameNode(shown, page.node(index));
      long weight = table.weightFrom(node);
      long level = Math.round((NO_WAY - 1.0) * (double) weight / (double) Math.max(1, maxWeight));
      levels.putShort((short) (weight < Network.NO_WAY ? level : NO_WAY));
      int onward = nextNode(table, node, arcs);
      next.putInt(onward < 0 ? -1 : page.index(shown.sameNode(layout, onward)));
    }
    return new HeatMap(
        network.cost(maxWeight) / costUnit,
        levels.flip(),
        next.flip(),
        PageEncoding.runs(page.indexes(repaired)),
        change);
  }

  /** A neighbour on a cheapest path to the goal; -1 if there is none, or that takes a link. */
  private static int nextNode(DistanceTable table, int node, ArcBuffer arcs) {
    table.network().arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      if (arcs.weight(i) + table.weightFrom(arcs.node(i)) == table.weightFrom(node)) {
        return Network.isLink(arcs.id(i)) ? -1 : arcs.node(i);
      }
    }
    return -1;
  }

  private static IntStream differences(DistanceTable before, DistanceTable after) {
    Layout layout = after.network().layout();
    return IntStream.range(0, layout.nodeCount())
        .filter(node -> before.weightFrom(node) != after.weightFrom(node));
  }
}
