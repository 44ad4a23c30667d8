package dev.wayfield.faults;

import dev.wayfield.events.NextStep;
import dev.wayfield.events.Status;
import dev.wayfield.faults.RoomsMap.Cell;

/** An agent on a trip. It reports on time even when answers pause, and then stays where it is. */
final class TravellingAgent {
  /** The service may take this many positions for late ones, before it believes the new clock. */
  static final int DROPPED_AFTER_SET_BACK = 2;

  final String agent;
  Cell at;
  SentRequest trip;
  private long lastTime;
  private boolean clockIsSetBack;
  private int positionsWithWrongTime;

  TravellingAgent(String agent, Cell at) {
    this.agent = agent;
    this.at = at;
  }

  /**
   * Positions and requests are not ordered, so only a position between a trip's first answer and
   * its arrival is sure of an answer.
   */
  boolean mayReport() {
    return trip.lastStep() != null && !at.equals(trip.goal);
  }

  /** From now on its positions say that it is 1970. */
  void setClockBack() {
    clockIsSetBack = true;
    positionsWithWrongTime = 0;
    lastTime = 0;
  }

  void correctClock() {
    clockIsSetBack = false;
  }

  int positionsWithWrongTime() {
    return positionsWithWrongTime;
  }

  /** Takes the step that it was told, and returns the time of its new position. */
  long move() {
    lastTime = clockIsSetBack ? lastTime + 1 : Math.max(lastTime + 1, System.currentTimeMillis());
    if (clockIsSetBack && ++positionsWithWrongTime <= DROPPED_AFTER_SET_BACK) {
      trip.onDoubtfulPositionSent(lastTime);
      return lastTime;
    }
    NextStep step = trip.lastStep();
    if (step.getStatus() == Status.OK && Cell.of(step.getFrom()).equals(at)) {
      Cell next = Cell.of(step.getNext());
      // It hops through a door, so that none closes on it.
      at = next.isDoor() ? new Cell(2 * next.x() - at.x(), 2 * next.y() - at.y()) : next;
    }
    trip.onPositionSent(lastTime, at);
    return lastTime;
  }
}
