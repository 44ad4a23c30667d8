package dev.wayfield.tools.deadletters;

import dev.wayfield.events.DeadLetter;

/**
 * A dead letter, and what may be done with it.
 *
 * @param time when the service met the record, in epoch milliseconds
 */
public record DeadLetterEntry(DeadLetter contents, long time, State state) {
  public enum State {
    NEW,
    RESENT,
    /** Its record had been sent again, and became a dead letter once more. */
    FAILED_AGAIN,
    /** It holds only the start of its record. */
    TRUNCATED,
    /** It is from none of the deployment's input topics. */
    NOT_INPUT
  }

  /** A record's key in a receipt. It is unique, since topic names have no slash. */
  static String address(String topic, int partition, long offset) {
    return topic + "/" + partition + "/" + offset;
  }

  static String address(DeadLetter letter) {
    return address(letter.getTopic(), letter.getPartition(), letter.getOffset());
  }
}
