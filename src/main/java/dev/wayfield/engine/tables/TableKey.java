package dev.wayfield.engine.tables;

import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.EdgePoint;
import dev.wayfield.map.Headings;
import dev.wayfield.map.Profile;
import dev.wayfield.map.Snap;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.map.network.StateNetwork;
import dev.wayfield.map.turn.TurnCosts;
import dev.wayfield.map.turn.TurnNetwork;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a table.
 *
 * @param goal the kind of goal, then its nodes or name
 * @param view the {@linkplain LiveMap#viewId id} of the view of the map that it is built on
 * @param profile the class of agents that share it
 * @param turnCost what they pay for turning 90 degrees
 */
public record TableKey(String map, String goal, int view, Profile profile, double turnCost) {
  private static final String NODE = "node/";
  private static final String EDGE = "edge/";
  private static final String ARC = "arc/";
  private static final String NAME = "name/";
  private static final String CHASE = "chase/";

  public static TableKey of(
      String map, String goal, LiveMap view, Profile profile, AgentSpec agent) {
    return new TableKey(map, goal, view.viewId(), profile, agent.turnCost());
  }

  public static String ofNode(int node) {
    return NODE + node;
  }

  /**
   * The goal of a point. All points that are reached from either end of one edge share a goal, and
   * a point that is reached from one end only has that end's.
   */
  public static String ofPoint(Snap point) {
    EdgePoint edge = point.edge();
    if (edge == null) {
      return ofNode(point.node());
    }
    return edge.bothWays() ? EDGE + edge.from() + "/" + edge.to() : ofNode(edge.from());
  }

  /**
   * The same for agents whose turns count. The table of a node includes the last turn to a heading,
   * and that of an edge the turn into it.
   */
  public static String ofPoint(Snap point, double heading) {
    EdgePoint edge = point.edge();
    if (edge == null) {
      return ofNode(point.node())
          + (Double.isNaN(heading) ? "" : "/" + Double.toHexString(heading));
    }
    return (edge.bothWays() ? EDGE : ARC) + edge.from() + "/" + edge.to();
  }

  public static String ofName(String name) {
    return NAME + name;
  }

  public static String ofChase(String target) {
    return CHASE + target;
  }

  /** What its tables are built on. */
  StateNetwork states(LiveMap map) {
    Network network = map.network(profile);
    TurnCosts turns = turns(map);
    return turns == null ? network : turns.on(network);
  }

  @Nullable TurnCosts turns(LiveMap map) {
    return TurnCosts.of(map.layout(), profile, turnCost);
  }

  public boolean isNamed() {
    return goal.startsWith(NAME);
  }

  /** Whether the goal is this node or a higher one. */
  boolean isNodeFrom(int first) {
    return goal.startsWith(NODE) && node(0) >= first;
  }

  public boolean isChase() {
    return goal.startsWith(CHASE);
  }

  /** A chase has two tables: a whole one to its anchor, and a small one to its target. */
  int tableCount() {
    return isChase() ? 2 : wholeTableCount();
  }

  /** An edge has a table for each end. */
  int wholeTableCount() {
    return goal.startsWith(EDGE) ? 2 : 1;
  }

  /** The node that one of its tables leads to, unless it is named or a chase. */
  int node(int table) {
    return Integer.parseInt(StringUtils.split(subject(), '/')[table]);
  }

  /** The states that one of its tables leads to, unless it is named or a chase. */
  Seeds goals(int table, TurnNetwork states) {
    if (!goal.startsWith(NODE)) {
      return states.turningInto(node(table), node(1 - table));
    }
    String heading = StringUtils.substringAfter(subject(), '/');
    return states.entering(
        new int[] {node(0)}, heading.isEmpty() ? Headings.ANY : Double.parseDouble(heading));
  }

  /** The named goal or the target, or else its nodes as text. */
  String subject() {
    return goal.substring(goal.indexOf('/') + 1);
  }
}
