package dev.wayfield.routing.fleet;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.Place;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Layout;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The steps that a member has yet to reserve after the end of its path, whatever its route says.
 *
 * <p>A <em>joint</em> script is one member's part in the solution of a jam. The steps of all parts
 * are numbered, and are reserved in that order. The table keeps other members out of their room.
 * Any other script is a detour, and is ordinary traffic.
 */
public final class Script {
  /** Keeps the other planners from taking back a path that is reserved, until it is granted. */
  public static final Script DONE = detour(List.of());

  private final List<Spot> steps;
  private final int[] turns;
  private final List<Long> cast;
  private final int next;

  private Script(List<Spot> steps, int[] turns, List<Long> cast, int next) {
    this.steps = steps;
    this.turns = turns;
    this.cast = cast;
    this.next = next;
  }

  public static Script detour(List<Spot> steps) {
    return new Script(List.copyOf(steps), new int[0], List.of(), 0);
  }

  /**
   * A part in the solution of a jam.
   *
   * @param turns each step's place in the order of all parts
   * @param cast the numbers of all members that take part, the leader's first
   */
  public static Script joint(List<Spot> steps, int[] turns, List<Long> cast) {
    return new Script(List.copyOf(steps), turns.clone(), List.copyOf(cast), 0);
  }

  public List<Spot> steps() {
    return steps.subList(next, steps.size());
  }

  public boolean isDone() {
    return next == steps.size();
  }

  public boolean isJoint() {
    return !cast.isEmpty();
  }

  public List<Long> cast() {
    return cast;
  }

  /** The turn of a joint script's next step; later than any if it is done. */
  public int turn() {
    return isDone() ? Integer.MAX_VALUE : turns[next];
  }

  /** What is left after its next step. */
  public Script rest() {
    return new Script(steps, turns, cast, next + 1);
  }

  boolean isLedBy(Member member) {
    return isJoint() && cast.get(0) == member.number();
  }

  /** Whether it is another script, or what is left of that. */
  @SuppressWarnings("ReferenceEquality")
  boolean continues(Script earlier) {
    return steps == earlier.steps;
  }

  void pack(Packer out) {
    out.putInts(steps().stream().mapToInt(Script::plainNode).toArray());
    for (Spot step : steps()) {
      if (plainNode(step) == Layout.OFF_MAP) {
        pack(step, out);
      }
    }
    out.putInts(isJoint() ? Arrays.copyOfRange(turns, next, turns.length) : turns);
    JamNotes.packNumbers(cast, out);
  }

  static Script unpack(Unpacker in, Layout layout) {
    List<Spot> steps = new ArrayList<>();
    for (int node : in.nextInts()) {
      steps.add(node == Layout.OFF_MAP ? unpackSpot(in, layout) : Spot.at(layout, node, null));
    }
    return new Script(steps, in.nextInts(), JamNotes.unpackNumbers(in), 0);
  }

  private static int plainNode(Spot step) {
    return step.isNode() && step.place().getLink() == null ? step.node() : Layout.OFF_MAP;
  }

  /** A step over a link, or to a stop between nodes. */
  private static void pack(Spot step, Packer out) {
    Place place = step.place();
    out.putText(place.getLink());
    if (place.getLink() != null) {
      out.putInt(step.node());
    } else {
      out.putDoubles(new double[] {requireNonNull(place.getX()), requireNonNull(place.getY())});
      out.putText(place.getFloor());
    }
  }

  private static Spot unpackSpot(Unpacker in, Layout layout) {
    String link = in.nextText();
    if (link != null) {
      return Spot.at(layout, in.nextInt(), link);
    }
    double[] point = in.nextDoubles();
    Place place = Places.at(point[0], point[1]);
    place.setFloor(in.nextText());
    return Spot.of(layout, place);
  }
}
