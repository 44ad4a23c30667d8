package dev.wayfield.map.network;

import dev.wayfield.map.Profile;
import dev.wayfield.map.grid.GridLayout;
import java.util.BitSet;

/** A live grid, with each cell's exits precomputed for the fast paths. */
public final class LiveGridNetwork extends GridNetwork {
  private final BitSet open;
  private final byte[] exits;

  /** The same array as {@link #exits}, until a one-way area makes them differ. */
  private byte[] entries;

  LiveGridNetwork(GridLayout grid, ElementStates elements, Profile profile) {
    super(grid, elements, elements.closed(), profile);
    open = allFitting();
    exits = new byte[grid.nodeCount()];
    entries = hasOneWays() ? new byte[exits.length] : exits;

    for (int node = open.nextSetBit(0); node >= 0; node = open.nextSetBit(node + 1)) {
      findSteps(node);
    }
  }

  @Override
  public boolean isOpen(int node) {
    return exits[node] != 0 || open.get(node);
  }

  @Override
  public int exits(int node) {
    return exits[node] & 0xFF;
  }

  @Override
  public int entries(int node) {
    return entries[node] & 0xFF;
  }

  /** Every cell's {@link #exits}, for a loop that cannot afford a call. Not to be changed. */
  public byte[] allExits() {
    return exits;
  }

  @Override
  public boolean isLive() {
    return true;
  }

  @Override
  public void update(int[] nodes) {
    if (hasOneWays() && entries == exits) {
      entries = exits.clone();
    }
    for (int node : nodes) {
      if (!fits(node)) {
        open.clear(node);
        exits[node] = 0;
      } else {
        open.set(node);
      }
    }
    for (int node : nodes) {
      findSteps(node);
    }
    super.update(nodes);
  }

  private void findSteps(int node) {
    exits[node] = (byte) findExits(node);
    if (entries != exits) {
      entries[node] = (byte) findEntries(node);
    }
  }
}
