package dev.wayfield.tools.web.page;

import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Profile;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.routing.table.NodeCosts;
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
    var table = new NodeCosts(now.network(profile), goal, agent, builder);

    // Nothing was repaired if the last change placed the goal, or the mesh is cut anew.
    IntStream repaired =
        !now.isCut() && !before.isCut() && Arrays.equals(goal, goalOn.apply(before))
            ? differences(new NodeCosts(before.network(profile), goal, agent, builder), table)
            : IntStream.empty();
    return of(new PageNodes(view.now().cut().layout(), floor), table, repaired, view.lastChange());
  }

  /** The page's map lacks the cuts of a radius. */
  private static HeatMap of(
      PageNodes page, NodeCosts table, IntStream repaired, @Nullable String change) {
    Layout shown = page.layout();
    Layout layout = table.network().layout();
    int size = page.size();
    double maxCost =
        IntStream.range(0, layout.nodeCount())
            .mapToDouble(table::from)
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    ByteBuffer levels = PageEncoding.buffer(Short.BYTES * size);
    ByteBuffer next = PageEncoding.buffer(Integer.BYTES * size);
    var arcs = new ArcBuffer();
    for (int index = 0; index < size; index++) {
      int node = layout.sameNode(shown, page.node(index));
      double cost = table.from(node);
      long level = Math.round(maxCost > 0 ? (NO_WAY - 1) * cost / maxCost : 0);
      levels.putShort((short) (Double.isFinite(cost) ? level : NO_WAY));
      int onward = table.next(node, arcs);
      next.putInt(onward < 0 ? -1 : page.index(shown.sameNode(layout, onward)));
    }
    return new HeatMap(
        maxCost, levels.flip(), next.flip(), PageEncoding.runs(page.indexes(repaired)), change);
  }

  private static IntStream differences(NodeCosts before, NodeCosts after) {
    Layout layout = after.network().layout();
    return IntStream.range(0, layout.nodeCount())
        .filter(node -> before.from(node) != after.from(node));
  }
}
