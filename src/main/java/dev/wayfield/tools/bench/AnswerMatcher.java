package dev.wayfield.tools.bench;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;

/**
 * Matches answers to positions by their keys alone. An agent's answers come in order, so its nth
 * answer is for its nth position. Not thread-safe.
 */
final class AnswerMatcher {
  /**
   * The sequence number of the answer to an agent's first position. Number 1 answers its request.
   */
  private static final int FIRST_SEQ = 2;

  private final RoundRobinAgents agents;
  private final long[] answersByAgent;
  private long answered;
  private long checked;
  private long fromTables;

  AnswerMatcher(RoundRobinAgents agents) {
    this.agents = agents;
    this.answersByAgent = new long[agents.size()];
  }

  /**
   * Counts an answer, and returns the number of the position that it is for.
   *
   * @param sent how many positions the fleet has sent
   */
  long count(int agent, long sent) {
    long number = agents.number(agent, answersByAgent[agent]++);
    if (number >= sent) {
      throw new CheckFailedException("an agent got more next steps than it sent positions");
    }
    answered++;
    return number;
  }

  /** Checks the status and the sequence number of the answer that was just counted. */
  void check(int agent, NextStep step) {
    if (step.getStatus() != Status.OK) {
      throw new CheckFailedException(
          "%s got %s: %s".formatted(step.getAgent(), step.getStatus(), step.getMessage()));
    }
    long expected = FIRST_SEQ + answersByAgent[agent] - 1;
    if (step.getSeq() != expected) {
      throw new CheckFailedException(
          "%s got answer %d where %d was due".formatted(step.getAgent(), step.getSeq(), expected));
    }
    checked++;
    fromTables += step.getSource() == Source.TABLE ? 1 : 0;
  }

  long answered() {
    return answered;
  }

  /** The share of the checked answers that came from distance tables. */
  double shareFromTables() {
    return checked == 0 ? 0 : (double) fromTables / checked;
  }
}
