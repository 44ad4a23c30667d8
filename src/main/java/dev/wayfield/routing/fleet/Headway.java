package dev.wayfield.routing.fleet;

import dev.wayfield.map.Layout;
import dev.wayfield.state.Packer;
import dev.wayfield.state.Unpacker;

/**
 * Tells whether a member is getting anywhere. It counts the moves since the member last came nearer
 * to its goal than ever before, and finds circling among them by Brent's method.
 */
public final class Headway {
  /** Lanes may lead a member a long way round, but not back to the same place. */
  private static final int MOST_MOVES = 256;

  private static final int MOST_RETURNS = 2;
  private static final int MOST_BLOCKERS = 8;

  private int closest = Integer.MAX_VALUE;
  private int node = Layout.OFF_MAP;
  private int moves;
  private int anchor = Layout.OFF_MAP;
  private int returns;
  private int blocker;
  private int blockers;
  private float along;

  /** The fewest places that its route has had left. */
  public int closest() {
    return closest;
  }

  /** Where it was last seen on this way, or {@link Layout#OFF_MAP}. */
  public int node() {
    return node;
  }

  /** It has moved to a node from which its route has so many places. */
  public void onMoved(int to, int placesLeft) {
    node = to;
    blockers = 0;
    if (placesLeft < closest) {
      closest = placesLeft;
      forgive();
      return;
    }
    returns += to == anchor ? 1 : 0;
    anchor = Integer.bitCount(++moves) == 1 ? to : anchor;
  }

  /** It reports to be so far along its next step. True if that is progress, and not just noise. */
  boolean onSighted(double distance, double tolerance) {
    boolean isProgress = (float) distance > along + 2 * tolerance;
    along = isProgress ? (float) distance : along;
    return isProgress;
  }

  void onStepDone() {
    along = 0;
  }

  /** It waits for a member. False if that is no news. */
  public boolean onBlocked(Member by) {
    int before = blocker;
    blocker = Long.hashCode(by.number());
    blockers += blocker == before ? 0 : 1;
    return blocker != before;
  }

  /** Whether it moves, but gets no nearer. */
  public boolean isCircling() {
    return returns >= MOST_RETURNS || moves >= MOST_MOVES;
  }

  /** Whether it stands while one member after another takes the room that it needs. */
  public boolean isPassedOver() {
    return blockers >= MOST_BLOCKERS;
  }

  /** Starts to count again. */
  public void forgive() {
    moves = 0;
    returns = 0;
    blockers = 0;
    anchor = node;
  }

  /** Its goal has changed, or it was carried off, so earlier distances mean nothing. */
  void forgetDistance() {
    closest = Integer.MAX_VALUE;
    node = Layout.OFF_MAP;
  }

  void pack(Packer out) {
    for (int value : new int[] {closest, node, moves, anchor, returns, blocker, blockers}) {
      out.putInt(value);
    }
    out.putInt(Float.floatToIntBits(along));
  }

  void unpack(Unpacker in) {
    closest = in.nextInt();
    node = in.nextInt();
    moves = in.nextInt();
    anchor = in.nextInt();
    returns = in.nextInt();
    blocker = in.nextInt();
    blockers = in.nextInt();
    along = Float.intBitsToFloat(in.nextInt());
  }
}
