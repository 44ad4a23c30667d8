package dev.wayfield.map;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that recent edits touched, so that whatever is derived from a network can catch up when
 * it is next used. Both ends of every changed arc are listed, and every node that opened or closed.
 */
public final class ChangeLog {
  private final int capacity;
  private final IntArrayList nodes = new IntArrayList();
  private long forgotten;

  ChangeLog(int nodeCount) {
    // Catching up with more than this would be no quicker than starting again.
    capacity = 256 + nodeCount / 8;
  }

  /** Marks the present. It grows with each edit. */
  public long revision() {
    return forgotten + nodes.size();
  }

  /** The nodes touched since a revision, perhaps repeated; null if they are too many to know. */
  public int @Nullable [] since(long revision) {
    if (revision < forgotten) {
      return null;
    }
    int[] touched = new int[(int) (revision() - revision)];
    nodes.getElements((int) (revision - forgotten), touched, 0, touched.length);
    return touched;
  }

  void append(int[] touched) {
    if (touched.length > capacity) {
      forgotten = revision() + touched.length;
      nodes.clear();
      return;
    }
    nodes.addElements(nodes.size(), touched);
    if (nodes.size() > 2 * capacity) {
      int excess = nodes.size() - capacity;
      nodes.removeElements(0, excess);
      forgotten += excess;
    }
  }
}
