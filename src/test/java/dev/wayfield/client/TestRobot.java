package dev.wayfield.client;

import dev.wayfield.events.NextStep;

/** A robot that makes one trip after another. It sends through whatever its test gives it. */
public interface TestRobot {
  void onAnswer(NextStep answer);

  /** Starts a trip, instead of the one that it has. */
  void startTrip();

  /** Takes one step, and starts a new trip if the last has ended. False if it may not move. */
  boolean step();

  void leave();
}
