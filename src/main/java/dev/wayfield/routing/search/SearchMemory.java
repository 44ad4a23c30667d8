package dev.wayfield.routing.search;

import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.routing.queue.CalendarQueue;
import dev.wayfield.routing.queue.NodeHeap;

/** The arrays and queues that searches reuse, so that each allocates little more than its path. */
public record SearchMemory(
    SearchTree tree,
    SearchTree backwardTree,
    NodeHeap heap,
    CalendarQueue calendar,
    ArcBuffer arcs) {
  public SearchMemory() {
    this(new SearchTree(), new SearchTree(), new NodeHeap(), new CalendarQueue(), new ArcBuffer());
  }

  /** Memory for searches on states that are not nodes. It shares the queues of this one. */
  public SearchMemory sparse() {
    return new SearchMemory(new SparseSearchTree(), new SparseSearchTree(), heap, calendar, arcs);
  }

  /** The size of the parts that grow with the map. */
  public long bytes() {
    return tree.bytes() + backwardTree.bytes();
  }
}
