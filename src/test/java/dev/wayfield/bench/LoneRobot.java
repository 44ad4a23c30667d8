package dev.wayfield.bench;

import dev.wayfield.client.TestRobot;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A robot that is in no fleet. It takes the next step of the answer to its latest position. */
final class LoneRobot implements TestRobot {
  private final RouteRequest template;
  private final Supplier<Place> goals;
  private final Consumer<EventRecord> out;
  private final LongSupplier clock;
  private Place at;
  private NextStep latest;

  LoneRobot(
      RouteRequest template,
      Place start,
      Supplier<Place> goals,
      Consumer<EventRecord> out,
      LongSupplier clock) {
    this.template = template;
    this.goals = goals;
    this.out = out;
    this.clock = clock;
    at = start;
  }

  @Override
  public void onAnswer(NextStep answer) {
    latest = answer;
  }

  @Override
  public void startTrip() {
    out.accept(
        RouteRequest.newBuilder(template)
            .setFrom(at)
            .setTo(goals.get())
            .setFollow(true)
            .setAnswer(AnswerKind.NEXT_STEP)
            .build());
  }

  @Override
  public boolean step() {
    NextStep answer = latest;
    latest = null;
    if (answer != null && answer.getStatus() == Status.ARRIVED) {
      startTrip();
    }
    if (answer == null || answer.getNext() == null) {
      return false;
    }
    at = answer.getNext();
    out.accept(Positions.of(template.getAgent(), template.getMap(), at, clock.getAsLong(), false));
    return true;
  }

  @Override
  public void leave() {
    out.accept(Positions.of(template.getAgent(), null, null, clock.getAsLong(), true));
  }
}
