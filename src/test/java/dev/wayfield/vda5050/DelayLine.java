package dev.wayfield.vda5050;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A link that keeps the order of its messages, and may delay, lose or double each. */
final class DelayLine<T> {
  private record Due<T>(long time, T message) {}

  private final Deque<Due<T>> queue = new ArrayDeque<>();
  private final Random random;

  double loss;
  double doubling;
  int maxDelayMs;

  /** Nothing arrives, and nothing is lost. */
  boolean stalled;

  /** Messages that match are lost. */
  Predicate<T> drops = message -> false;

  DelayLine(Random random) {
    this.random = random;
  }

  void add(T message, long now) {
    int copies =
        drops.test(message) || random.nextDouble() < loss
            ? 0
            : random.nextDouble() < doubling ? 2 : 1;
    for (int i = 0; i < copies; i++) {
      queue.add(new Due<>(now + random.nextInt(maxDelayMs + 1), message));
    }
  }

  void deliver(long now, Consumer<T> receiver) {
    while (!stalled && !queue.isEmpty() && queue.peek().time <= now) {
      receiver.accept(queue.remove().message);
    }
  }

  void clear() {
    queue.clear();
  }
}
