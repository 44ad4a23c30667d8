package dev.wayfield.map;

/**
 * A class of agents that fit through the same places, and so share networks and tables. {@link
 * Layout#profile} gives the one for a radius.
 *
 * @param id the stored form. It has a meaning only on its own layout, and rises with the radius.
 */
public record Profile(int id) {
  /** Agents of no size, which fit everywhere. */
  public static final Profile POINT = new Profile(0);

  /** Whichever of the two profiles needs more room. */
  public Profile orWider(Profile other) {
    return other.id > id ? other : this;
  }
}
