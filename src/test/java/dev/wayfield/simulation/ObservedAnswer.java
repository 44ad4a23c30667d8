package dev.wayfield.simulation;

import dev.wayfield.events.Cause;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;

/** One answer: a next step, a full path, or both. The one that was not sent is null. */
record ObservedAnswer(NextStep step, FullPath path) {
  /** Pairs the next steps and full paths among some outputs, in the order of their coming. */
  static List<ObservedAnswer> among(List<EventRecord> outputs) {
    Map<List<Object>, ObservedAnswer> replies = new LinkedHashMap<>();
    for (EventRecord output : outputs) {
      ObservedAnswer half =
          output instanceof NextStep step
              ? new ObservedAnswer(step, null)
              : output instanceof FullPath path ? new ObservedAnswer(null, path) : null;
      if (half != null) {
        replies.merge(
            Arrays.asList(half.agent(), half.request(), half.seq()), half, ObservedAnswer::with);
      }
    }
    return List.copyOf(replies.values());
  }

  private ObservedAnswer with(ObservedAnswer other) {
    Invariant.ANSWERS_ARE_IN_ORDER.require(
        (step == null) != (other.step == null), "%s and %s share a seq", this, other);
    var both =
        step != null ? new ObservedAnswer(step, other.path) : new ObservedAnswer(other.step, path);
    for (Schema.Field field : NextStep.getClassSchema().getFields()) {
      String name = field.name();
      Invariant.ANSWER_IS_LABELLED.require(
          !both.path.hasField(name) || Objects.equals(both.step.get(name), both.path.get(name)),
          "the next step and full path differ in '%s': %s",
          name,
          both);
    }
    return both;
  }

  /** A field that next steps and full paths share. */
  Object get(String field) {
    return step != null ? step.get(field) : path.get(field);
  }

  String agent() {
    return (String) get("agent");
  }

  String request() {
    return (String) get("request");
  }

  long seq() {
    return (Long) get("seq");
  }

  long mapVersion() {
    return (Long) get("mapVersion");
  }

  Status status() {
    return (Status) get("status");
  }

  Cause cause() {
    return (Cause) get("cause");
  }

  Double cost() {
    return (Double) get("cost");
  }

  Double length() {
    return (Double) get("length");
  }

  Double seconds() {
    return (Double) get("seconds");
  }

  boolean exact() {
    return (Boolean) get("exact");
  }

  Place from() {
    return (Place) get("from");
  }

  Place to() {
    return (Place) get("to");
  }

  boolean hasRoute() {
    return cost() != null && status() != Status.ARRIVED;
  }
}
