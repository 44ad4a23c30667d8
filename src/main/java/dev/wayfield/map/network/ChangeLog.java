package dev.wayfield.map.network;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that recent edits touched, so that whatever is derived from a network can catch up when
 * it is next used. Both ends of every changed arc are listed, and every node that opened or closed.
 */
public final class ChangeLog {
  private final int capacity;
  private final IntArrayList nodes = new IntArrayList();
  private long dropped;

  ChangeLog(int nodeCount) {
    // Catching up with more than this would be no quicker than starting again.
    capacity = 256 + nodeCount / 8;
  }

  /** The present position in the log. It grows with each edit. */
  public long revision() {
    return dropped + nodes.size();
  }

  /**
   * The nodes touched since a revision, perhaps repeated; null if the log no longer has them all.
   */
  public int @Nullable [] since(long revision) {
    if (revision < dropped) {
      return null;
    }
    int[] touched = new int[(int) (revision() - revision)];
    nodes.getElements((int) (revision - dropped), touched, 0, touched.length);
    return touched;
  }

  void append(int[] touched) {
    if (touched.length > capacity) {
      dropped = revision() + touched.length;
      nodes.clear();
      return;
    }
    nodes.addElements(nodes.size(), touched);
    if (nodes.size() > 2 * capacity) {
      int excess = nodes.size() - capacity;
      nodes.removeElements(0, excess);
      dropped += excess;
    }
  }
}
