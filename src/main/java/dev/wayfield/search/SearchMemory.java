package dev.wayfield.search;

import dev.wayfield.map.Arcs;
import dev.wayfield.queue.CalendarQueue;
import dev.wayfield.queue.NodeHeap;

/** The arrays and queues that searches reuse, so that each allocates little more than its path. */
public record SearchMemory(
    SearchTree tree, SearchTree backwardTree, NodeHeap heap, CalendarQueue calendar, Arcs arcs) {
  public SearchMemory() {
    this(new SearchTree(), new SearchTree(), new NodeHeap(), new CalendarQueue(), new Arcs());
  }

  /** The size of the parts that grow with the map. */
  public long bytes() {
    return tree.bytes() + backwardTree.bytes();
  }
}
