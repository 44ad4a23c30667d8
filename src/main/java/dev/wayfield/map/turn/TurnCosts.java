package dev.wayfield.map.turn;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Place;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Layout;
import dev.wayfield.map.MapException;
import dev.wayfield.map.Profile;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.graph.TurnSequences;
import dev.wayfield.map.graph.UsableEdges;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcNetwork;
import dev.wayfield.map.network.GridNetwork;
import dev.wayfield.map.network.Network;
import org.jspecify.annotations.Nullable;

/** What turns weigh for one kind of agent on one layout: by their angles, and as sequences. */
public final class TurnCosts {
  /** A route that turns round at every state must still have a weight that can be added up. */
  private static final double MAX_TOTAL_WEIGHT = 0x1p60;

  private final Layout layout;
  private final Profile profile;
  private final double turnCost;

  /** The weight of 45 degrees on a grid; 0 on a graph. */
  private final long eighth;

  /** Null on a grid, and if only the approach is wanted. */
  private final @Nullable TurnStates states;

  private TurnCosts(Layout layout, Profile profile, double turnCost, @Nullable TurnStates states) {
    this.states = states;
    this.layout = layout;
    this.profile = profile;
    this.turnCost = turnCost;
    eighth =
        layout instanceof GridLayout && turnCost > 0
            ? Math.max(1, Math.round(layout.weightOf(turnCost / 2)))
            : 0;
  }

  /** Costs by which all of an {@link Approach} matters, for keeping track of one. */
  public static TurnCosts ofAnyAgent(Layout layout) {
    return new TurnCosts(layout, Profile.POINT, 1, null);
  }

  /**
   * Null if every turn is free for these agents, so that they are routed on nodes alone.
   *
   * @param turnCost the cost of turning 90 degrees
   */
  public static @Nullable TurnCosts of(Layout layout, Profile profile, double turnCost) {
    if (turnCost == 0 && !hasRules(layout, profile)) {
      return null;
    }
    TurnStates states =
        layout instanceof GraphLayout graph ? TurnStates.of(graph, profile, turnCost > 0) : null;
    return new TurnCosts(layout, profile, turnCost, states);
  }

  /** Whether the states of these agents are more than the nodes, even if angles are free. */
  public static boolean hasRules(Layout layout, Profile profile) {
    if (!(layout instanceof GraphLayout graph) || !graph.hasTurnRules()) {
      return false;
    }
    UsableEdges edges = graph.usableEdges(profile.access());
    return edges.limitsUTurns() || edges.anyIsDestinationOnly() || graph.turns().applyTo(profile);
  }

  /** Refuses a cost of turning that a layout cannot route by. */
  public static void check(Layout layout, double turnCost) {
    if (turnCost == 0) {
      return;
    }
    if (layout instanceof GraphLayout graph && !graph.isPlaced()) {
      throw new MapException("turnCost needs coordinates on all of the graph's nodes");
    }
    if (!(layout instanceof GraphLayout || layout instanceof GridLayout)) {
      throw new MapException("turnCost needs a grid or a graph");
    }
    if (layout.weightOf(2 * turnCost) * 8 * layout.elementCount() > MAX_TOTAL_WEIGHT) {
      throw new MapException("turnCost is too large to add up on this map; use a larger unit");
    }
  }

  /** The states that these turns make of a network's nodes. It costs nothing to make. */
  public TurnNetwork on(Network network) {
    return network instanceof GridNetwork grid
        ? new GridTurnNetwork(grid, this)
        : new GraphTurnNetwork((ArcNetwork) network, this);
  }

  /** How many states that network has. */
  public int stateCount() {
    if (states != null) {
      return states.count();
    }
    return layout.nodeCount() * (((GridLayout) layout).moves().hasDiagonals() ? 8 : 4);
  }

  /** The weight of turning round. */
  public long mostAngleWeight() {
    return weight(0, 180);
  }

  public Layout layout() {
    return layout;
  }

  /** Whether turns are priced by their angles. If not, headings do not matter. */
  public boolean pricesAngles() {
    return turnCost > 0;
  }

  /**
   * Whether the graph forbids or prices any sequence of nodes, by listing it or by a rule. Then a
   * node may be out of reach from its neighbour.
   */
  public boolean hasSequences() {
    return hasRules(layout, profile);
  }

  TurnStates graphStates() {
    return requireNonNull(states);
  }

  boolean forbidsUTurn(int previous, int node) {
    return states != null && states.uTurns().forbids(previous, node);
  }

  @Nullable DestinationRoads destinations() {
    return states == null ? null : states.destinations();
  }

  /** The heading from one node to another, if it matters. */
  public double heading(int from, int to) {
    return pricesAngles() ? layout.heading(from, to) : Headings.ANY;
  }

  /** The heading of a place, if it has one and that matters. */
  public double heading(@Nullable Place place) {
    return pricesAngles() ? Headings.of(place) : Headings.ANY;
  }

  /** The weight of turning from one heading to another. */
  long weight(double from, double to) {
    if (Double.isNaN(from) || Double.isNaN(to) || from == to) {
      return 0;
    }
    if (eighth == 0) {
      return (long) layout.weightOf(turnCost * Headings.angle(from, to) / 90);
    }
    // A grid's searches may turn in two goes. Rounding each heading keeps the sum the same.
    long apart = Math.floorMod(onCircle(to) - onCircle(from), 8 * eighth);
    return Math.min(apart, 8 * eighth - apart);
  }

  private long onCircle(double heading) {
    return Math.round(heading / 45 * (double) eighth);
  }

  /** The weight of the sequences that end at a state of a graph's {@link TurnSequences}. */
  long sequenceWeight(int state) {
    long thousandths = ((GraphLayout) layout).turns().cost(state, profile);
    if (thousandths == TurnSequences.FORBIDDEN) {
      return Network.NO_WAY;
    }
    return thousandths == 0 ? 0 : (long) layout.weightOf((double) thousandths / 1000);
  }
}
