package dev.wayfield.map.turn;

import dev.wayfield.map.Link;
import dev.wayfield.map.Snap;
import dev.wayfield.map.grid.GridFloor;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.grid.GridMoves;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A grid whose states are its cells, each with a direction that the agent faces. The states of one
 * cell are numbered together.
 *
 * <p>No state stands for any other heading. An agent with one starts in all of its cell's states,
 * at the weight of turning to each, and one with none starts in all for nothing.
 */
public final class GridTurnNetwork extends TurnNetwork {
  private final GridNetwork cells;
  private final GridLayout grid;
  private final int directionBits;
  private final int directions;

  /** By the two directions, as {@code 8 * from + to}. */
  private final long[] turns = new long[64];

  GridTurnNetwork(GridNetwork cells, TurnCosts costs) {
    super(costs);
    this.cells = cells;
    grid = cells.layout();
    directionBits = grid.moves().hasDiagonals() ? 3 : 2;
    directions = 1 << directionBits;
    Arrays.setAll(turns, i -> costs.weight(GridMoves.degrees(i / 8), GridMoves.degrees(i % 8)));
  }

  @Override
  public GridNetwork nodes() {
    return cells;
  }

  /** A state is its cell shifted left by so many bits, plus its direction. */
  public int directionBits() {
    return directionBits;
  }

  public long turnWeight(int fromDirection, int toDirection) {
    return turns[8 * fromDirection + toDirection];
  }

  @Override
  public int nodeOf(int state) {
    return state >> directionBits;
  }

  @Override
  public boolean isOpen(int state) {
    return cells.isOpen(nodeOf(state));
  }

  @Override
  public long commonWeight() {
    long leastTurn = turnWeight(0, directions == 8 ? 4 : 1);
    return BigInteger.valueOf(cells.commonWeight()).gcd(BigInteger.valueOf(leastTurn)).longValue();
  }

  @Override
  public void arcsFrom(int state, ArcBuffer arcs) {
    arcs.clear();
    int cell = nodeOf(state);
    cells.arcsFrom(cell, nodeArcs);
    for (int i = 0; i < nodeArcs.count(); i++) {
      int id = nodeArcs.id(i);
      if (Network.isLink(id)) {
        addAllDirections(i, arcs);
      } else {
        int direction = GridNetwork.directionOf(id);
        long turn = turnWeight(directionOf(state), direction);
        arcs.add(id, stateAt(nodeArcs.node(i), direction), nodeArcs.weight(i) + turn);
      }
    }
  }

  @Override
  public void arcsInto(int state, ArcBuffer arcs) {
    arcs.clear();
    int direction = directionOf(state);
    cells.arcsInto(nodeOf(state), nodeArcs);
    for (int i = 0; i < nodeArcs.count(); i++) {
      int id = nodeArcs.id(i);
      if (Network.isLink(id)) {
        addAllDirections(i, arcs);
      } else if (GridNetwork.directionOf(id) == direction) {
        for (int before = 0; before < directions; before++) {
          long turn = turnWeight(before, direction);
          arcs.add(id, stateAt(nodeArcs.node(i), before), nodeArcs.weight(i) + turn);
        }
      }
    }
  }

  private void addAllDirections(int link, ArcBuffer arcs) {
    forEachStateAt(
        nodeArcs.node(link), state -> arcs.add(nodeArcs.id(link), state, nodeArcs.weight(link)));
  }

  @Override
  public Seeds leaving(Snap point, Approach approach) {
    var seeds = new Seeds.Builder();
    forEachStateAt(
        point.node(),
        state -> seeds.add(state, costs.weight(approach.heading(), headingOf(state))));
    // A link needs no turn, not even to the nearest direction.
    nodeArcs.clear();
    cells.addLinks(point.node(), false, nodeArcs);
    for (int i = 0; i < nodeArcs.count(); i++) {
      long weight = nodeArcs.weight(i);
      forEachStateAt(nodeArcs.node(i), state -> seeds.add(state, weight));
    }
    return seeds.build();
  }

  /** An agent gets into a state by turning on the spot too. */
  @Override
  public Seeds reaching(int state) {
    return entering(new int[] {nodeOf(state)}, headingOf(state));
  }

  @Override
  public NodePath nodesOf(Snap start, Approach approach, int[] states) {
    int[] path =
        nodeOf(states[0]) == start.node()
            ? states
            : ArrayUtils.addFirst(states, stateAt(start.node(), 0));
    Link first = path == states ? null : cells.lightestLink(start.node(), nodeOf(states[0]));
    return new NodePath(
        nodesOf(path), i -> i == 1 && first != null ? first : linkBetween(path[i - 1], path[i]));
  }

  @Override
  void forEachStateAt(int cell, IntConsumer visitor) {
    for (int direction = 0; direction < directions; direction++) {
      visitor.accept(stateAt(cell, direction));
    }
  }

  @Override
  double headingOf(int state) {
    int cell = nodeOf(state);
    double byRows = GridMoves.degrees(directionOf(state));
    GridFloor floor = grid.floorAt(cell);
    return floor.frame() == null ? byRows : floor.yaw().turn(-byRows);
  }

  private int stateAt(int cell, int direction) {
    return cell << directionBits | direction;
  }

  public int directionOf(int state) {
    return state & (directions - 1);
  }
}
