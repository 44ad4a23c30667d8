package dev.wayfield.client;

import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A member of a fleet on the client's own {@link MemberProtocol}, with no Kafka client. */
public final class TestMember implements TestRobot {
  private final RouteRequest template;
  private final Supplier<Place> goals;
  private final Consumer<EventRecord> out;
  private final LongSupplier clock;
  private MemberProtocol protocol;
  private Place at;
  private int trips;
  private boolean hasArrived;

  /** Joins at once. Its trips are copies of {@code template}, which names it and its map. */
  public TestMember(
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
    reboot();
  }

  /** Forgets its grant. */
  public void reboot() {
    protocol = new MemberProtocol(template.getAgent(), template.getMap(), null, out::accept, clock);
    protocol.resume(at);
  }

  @Override
  public void onAnswer(NextStep answer) {
    protocol.onAnswer(answer);
    hasArrived |=
        answer.getStatus() == Status.ARRIVED && String.valueOf(trips).equals(answer.getRequest());
  }

  @Override
  public void startTrip() {
    hasArrived = false;
    out.accept(
        RouteRequest.newBuilder(template)
            .setId(String.valueOf(++trips))
            .setTo(goals.get())
            .setFollow(true)
            .setCoordinated(true)
            .setAnswer(AnswerKind.NEXT_STEP)
            .build());
  }

  @Override
  public boolean step() {
    if (hasArrived) {
      startTrip();
    }
    Optional<Place> next = protocol.takeStep();
    if (next.isPresent()) {
      at = next.get();
      protocol.reached(at);
    }
    return next.isPresent();
  }

  @Override
  public void leave() {
    protocol.leave();
  }
}
