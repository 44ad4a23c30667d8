package dev.wayfield.tools.web.stream;

import java.util.BitSet;

/** One open stream, and how far it has come. {@link AnswerFanOut}'s lock guards it. */
final class Subscription {
  final AnswerFilter filter;
  final EventStream stream;

  /** By slot: it has had all before this offset. Where it is not behind, it is at the head too. */
  final long[] next;

  /** The slots in which it waits for the {@link CatchUpReader}. */
  final BitSet behind = new BitSet();

  Subscription(AnswerFilter filter, EventStream stream, long[] next) {
    this.filter = filter;
    this.stream = stream;
    this.next = next;
  }
}
