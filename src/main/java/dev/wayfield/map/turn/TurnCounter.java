package dev.wayfield.map.turn;

import dev.wayfield.map.Headings;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TurnSequences;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.Network;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** Follows an agent step by step, and adds up what its turns weigh. */
public final class TurnCounter {
  private static final int NOWHERE = -1;

  private final TurnCosts costs;
  private final @Nullable TurnSequences sequences;
  private final @Nullable DestinationRoads destinations;
  private int state = NOWHERE;
  private Stage stage = Stage.THROUGH;

  /** Whether it has yet to leave the first node of its leg. */
  private boolean startsLeg = true;

  private int previous = NOWHERE;
  private double heading;
  private long weight;

  /**
   * The difference of the nodes of the step that gave the heading; 0 unless it was to a
   * neighbouring cell.
   */
  private int lastStep;

  public TurnCounter(TurnCosts costs, Approach start) {
    this.costs = costs;
    sequences = costs.layout() instanceof GraphLayout graph ? graph.turns() : null;
    destinations = costs.destinations();
    heading = start.heading();
    if (sequences != null && !start.trail().isEmpty()) {
      IntList trail = start.trail();
      state = sequences.stateAfter(trail);
      previous = trail.size() > 1 ? trail.getInt(trail.size() - 2) : NOWHERE;
    }
  }

  /** The agent has made a stop, and starts another leg. */
  public void startLeg() {
    startsLeg = true;
  }

  /**
   * The agent leaves a node for the next. A turn is paid on leaving its last junction. At a leg's
   * first node it may always turn round, since only the search knew if the road ahead was closed.
   */
  public void leave(int from, int to) {
    if (sequences != null) {
      boolean cameHere = isAt(sequences, from);
      if (!startsLeg && cameHere && previous == to && costs.forbidsUTurn(to, from)) {
        add(Network.NO_WAY);
      }
      if (destinations != null) {
        followStage(destinations, cameHere ? previous : NOWHERE, from, to);
      }
      startsLeg = false;
      state = sequences.next(cameHere ? state : from, to);
      add(costs.sequenceWeight(state));
    }
    head(from, to);
  }

  private void followStage(DestinationRoads roads, int before, int from, int to) {
    if (before == NOWHERE) {
      stage = roads.atNode(from);
    } else if (startsLeg) {
      stage = roads.onEdge(before, from);
    }
    Stage next = roads.after(stage, from, to);
    if (next == null) {
      add(Network.NO_WAY);
    } else {
      stage = next;
    }
  }

  /** The agent starts a leg from a point between two nodes, and so completes no sequence. */
  public void proceed(int from, int to) {
    if (destinations != null) {
      stage = destinations.onEdge(from, to);
    }
    if (sequences != null && !(isAt(sequences, to) && previous == from)) {
      state = sequences.next(from, to);
    }
    head(from, to);
  }

  /** The agent takes a link. It may enter and leave that with any heading. */
  public void jump() {
    previous = NOWHERE;
    state = NOWHERE;
    face(Headings.ANY);
  }

  /** The agent turns where it stands. */
  public void face(double wanted) {
    add(costs.weight(heading, wanted));
    heading = wanted;
    lastStep = 0;
  }

  /** {@link Network#NO_WAY} if a turn was forbidden. */
  public long weight() {
    return weight;
  }

  public Approach approach() {
    if (sequences == null || state == NOWHERE) {
      return new Approach(IntList.of(), heading);
    }
    // The node before matters to no sequence of this map, but may to one that replaces it.
    IntList trail = sequences.trail(state);
    return new Approach(
        trail.size() > 1 || previous == NOWHERE ? trail : IntList.of(previous, state), heading);
  }

  /** Its state in the graph's {@link TurnSequences}, once it has taken a step. */
  int state() {
    return state;
  }

  Stage stage() {
    return stage;
  }

  private boolean isAt(TurnSequences of, int node) {
    return state != NOWHERE && of.nodeOf(state) == node;
  }

  /** Most of a grid's steps go the way of the one before, and an angle is slow to work out. */
  private void head(int from, int to) {
    previous = from;
    if (sequences != null || to - from != lastStep) {
      face(costs.heading(from, to));
      // Two longer lines can have one difference, and yet point different ways.
      lastStep =
          costs.layout() instanceof GridLayout grid && grid.direction(to - from) >= 0
              ? to - from
              : 0;
    }
  }

  private void add(long more) {
    weight = Math.min(weight + more, Network.NO_WAY);
  }
}
