package dev.wayfield.map;

/**
 * A class of agents that can travel a layout in the same ways, and so share networks and tables.
 * {@link Layout#profile} gives an agent's. The numbers have a meaning only on their own layout.
 *
 * @param size says which places the agents fit through. It rises with the radius.
 * @param access says which of the definition's {@linkplain Layout#audiences audiences} they are in
 * @param topSpeed if they weigh a graph's arcs by the time that they take, their {@linkplain
 *     Layout#topSpeed top speed}; 0 if by cost
 * @param ownSpeed if they weigh arcs by time, the speed that they pass on no edge, whatever an
 *     overlay gives it; else {@link Speeds#UNKNOWN}
 */
public record Profile(int size, int access, double topSpeed, double ownSpeed) {
  /** The access of agents that may use every edge. No request has it. */
  public static final int FULL_ACCESS = -1;

  /** Agents of no size and no declared profile. */
  public static final Profile POINT = new Profile(0);

  /** Its network has every arc that any other has. */
  public static final Profile UNRESTRICTED = new Profile(0, FULL_ACCESS);

  /** Agents of this size with no declared profile. */
  public Profile(int size) {
    this(size, AudienceClasses.UNLISTED);
  }

  /** Agents that weigh arcs by their costs. */
  public Profile(int size, int access) {
    this(size, access, 0, Speeds.UNKNOWN);
  }

  /** Whichever of the two profiles needs more room. */
  public Profile orWider(Profile other) {
    return other.size > size ? other : this;
  }
}
