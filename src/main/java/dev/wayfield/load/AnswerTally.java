package dev.wayfield.load;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;

/**
 * Matches answers to positions. An agent's answers come in order, so its nth is for its nth
 * position, and that needs only the key. One thread owns it.
 */
final class AnswerTally {
  /** That of the answer to an agent's first position, which follows the one to its request. */
  private static final int FIRST_SEQ = 2;

  private final Fleet fleet;
  private final long[] turns;
  private long answered;
  private long checked;
  private long fromTables;

  AnswerTally(Fleet fleet) {
    this.fleet = fleet;
    this.turns = new long[fleet.size()];
  }

  /**
   * Counts an answer, and returns the number of the position that it is for.
   *
   * @param sent how many positions the fleet has sent
   */
  long count(int agent, long sent) {
    long number = fleet.number(agent, turns[agent]++);
    if (number >= sent) {
      throw new CheckFailedException("an agent got more next steps than it sent positions");
    }
    answered++;
    return number;
  }

  /** Looks into the answer that was just counted. */
  void check(int agent, NextStep step) {
    if (step.getStatus() != Status.OK) {
      throw new CheckFailedException(
          "%s got %s: %s".formatted(step.getAgent(), step.getStatus(), step.getMessage()));
    }
    long owed = FIRST_SEQ + turns[agent] - 1;
    if (step.getSeq() != owed) {
      throw new CheckFailedException(
          "%s got answer %d where %d was due".formatted(step.getAgent(), step.getSeq(), owed));
    }
    checked++;
    fromTables += step.getSource() == Source.TABLE ? 1 : 0;
  }

  long answered() {
    return answered;
  }

  /** Of the answers that were looked into. */
  double shareFromTables() {
    return checked == 0 ? 0 : (double) fromTables / checked;
  }
}
