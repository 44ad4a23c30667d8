package dev.wayfield.engine.tables;

import dev.wayfield.map.Profile;

/**
 * Identifies a table.
 *
 * @param goal the kind of goal, then its node or name
 * @param profile the class of agents that share it
 */
public record TableKey(String map, String goal, Profile profile) {
  private static final String NODE = "node/";
  private static final String NAME = "name/";
  private static final String CHASE = "chase/";

  public static String ofNode(int node) {
    return NODE + node;
  }

  public static String ofName(String name) {
    return NAME + name;
  }

  public static String ofChase(String target) {
    return CHASE + target;
  }

  boolean isNamed() {
    return goal.startsWith(NAME);
  }

  public boolean isChase() {
    return goal.startsWith(CHASE);
  }

  /** A chase has two tables: a whole one to its anchor, and a small one to its target. */
  int tableCount() {
    return isChase() ? 2 : 1;
  }

  /** The named goal or the target, or else the node as text. */
  String subject() {
    return goal.substring(goal.indexOf('/') + 1);
  }
}
