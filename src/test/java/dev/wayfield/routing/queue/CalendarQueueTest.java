package dev.wayfield.routing.queue;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CalendarQueueTest {
  private final CalendarQueue queue = new CalendarQueue();

  @Test
  void takesKeysInThePriorityQueuesOrderWhateverItWasToldToExpect() {
    for (int seed = 0; seed < 300; seed++) {
      var random = new Random(seed);
      long spread = 1L << random.nextInt(40);
      long floor = random.nextLong(1L << 50);
      queue.reset(floor, seed % 2 == 0 ? spread : 1L << random.nextInt(40));
      var reference = new PriorityQueue<Long>();
      List<Long> keyOfNode = new ArrayList<>();
      for (int step = 0; step < 3000; step++) {
        assertEquals(reference.isEmpty(), queue.isEmpty(), "seed " + seed);
        if (reference.isEmpty() || random.nextInt(100) < (step < 1500 ? 65 : 40)) {
          // Now and then a key falls, as it does under an estimate that is not consistent.
          long rise = random.nextLong(spread) * (random.nextInt(50) == 0 ? -1 : 1);
          long key = Math.max(0, floor + rise);
          queue.add(keyOfNode.size(), key);
          keyOfNode.add(key);
          reference.add(key);
        } else {
          floor = reference.remove();
          assertEquals(floor, keyOfNode.set(queue.pop(), -1L), "seed " + seed);
          assertEquals(floor, queue.poppedKey(), "seed " + seed);
        }
      }
    }
  }

  @Test
  void takesTheNewestOfEqualKeysFirst() {
    queue.reset(0, 100);
    List.of(5, 3, 8).forEach(node -> queue.add(node, 7));
    assertEquals(List.of(8, 3, 5), List.of(queue.pop(), queue.pop(), queue.pop()));
  }
}
