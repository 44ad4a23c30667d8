package dev.wayfield.routing.reach;

import static java.util.Objects.requireNonNull;

import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Snap;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.routing.search.DijkstraSweep;
import dev.wayfield.routing.search.SearchMemory;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reach on a grid or a graph: the nodes that one sweep from all starts gets to. */
public final class NodeReach implements ReachSearch {
  /** A point at which agents stand, and the first states of their routes. */
  public record Start(Snap point, Seeds seeds) {}

  private final StateNetwork states;
  private final List<Start> starts;
  private final long limit;
  private final DijkstraSweep sweep;
  private final BitSet nodes = new BitSet();

  /** Only a graph's outlines need these, to draw the edges that leave them. */
  private final @Nullable BitSet expanded;

  private long work;

  /** {@code limit} is the greatest weight that counts. */
  public NodeReach(StateNetwork states, List<Start> starts, long limit) {
    this.states = states;
    this.starts = starts;
    this.limit = limit;
    expanded = states.nodes() instanceof GridNetwork ? null : new BitSet();
    var seeds = new Seeds.Builder();
    for (Start start : starts) {
      seeds.addAll(start.seeds, 0);
      // With turns, a route's first state may lie a step further on.
      if (start.point.edge() == null && states.nodes().isOpen(start.point.node())) {
        nodes.set(start.point.node());
      }
    }
    sweep = new DijkstraSweep(states, seeds.build(), false, limit, new SearchMemory().sparse());
  }

  @Override
  public boolean advanceTo(long until) {
    for (; work < until; work++) {
      int state = sweep.next();
      if (state == DijkstraSweep.DONE) {
        return true;
      }
      if (states.mayEndIn(state)) {
        nodes.set(states.nodeOf(state));
      }
      if (expanded != null) {
        expanded.set(state);
      }
    }
    return false;
  }

  @Override
  public long work() {
    return work;
  }

  @Override
  public int count() {
    return nodes.cardinality();
  }

  @Override
  public Outlines outlines(int maxCorners) {
    Layout layout = states.nodes().layout();
    return layout instanceof GridLayout grid
        ? GridOutlines.of(grid, nodes, maxCorners)
        : new GraphOutlines((ArcNetwork) states.nodes(), nodes, this::forEachStretch)
            .draw(maxCorners);
  }

  /** Visits the starts, the nodes, and each edge from them as far as the limit allows. */
  private void forEachStretch(GraphOutlines.StretchVisitor visitor) {
    Network network = states.nodes();
    Layout layout = network.layout();
    nodes.stream().mapToObj(layout::centre).forEach(node -> visitor.visit(node, node.node(), 0));
    for (Start start : starts) {
      visitor.visit(start.point, start.point.node(), 0);
      for (int i = 0; i < start.seeds.count(); i++) {
        int next = states.nodeOf(start.seeds.state(i));
        if (isNextTo(start.point, next)) {
          visitor.visit(start.point, next, share(limit, start.seeds.weight(i)));
        }
      }
    }
    var arcs = new ArcBuffer();
    requireNonNull(expanded).stream()
        .forEach(
            state -> {
              Snap from = layout.centre(states.nodeOf(state));
              long left = limit - sweep.weight(state);
              states.arcsFrom(state, arcs);
              for (int i = 0; i < arcs.count(); i++) {
                if (!Network.isLink(arcs.id(i))) {
                  visitor.visit(from, states.nodeOf(arcs.node(i)), share(left, arcs.weight(i)));
                }
              }
            });
  }

  private boolean isNextTo(Snap point, int node) {
    EdgePoint edge = point.edge();
    return edge == null
        ? states.nodes().weightOfStep(point.node(), node) < Network.NO_WAY
        : node == edge.from() || node == edge.to();
  }

  private static double share(long left, long weight) {
    return left >= weight ? 1 : (double) left / (double) weight;
  }
}
