package dev.wayfield.vda5050.vehicle;

import static java.util.Objects.requireNonNull;

import dev.wayfield.events.ActionOutcome;
import dev.wayfield.events.ActionResult;
import dev.wayfield.events.Blocking;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Status;
import dev.wayfield.events.VehicleAction;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.vda5050.message.MessageWriter;
import dev.wayfield.vda5050.message.VehicleOrder.OrderAction;
import dev.wayfield.vda5050.message.VehicleState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/**
 * The actions that one vehicle is to run at the ends of its trips. They and the trips come by
 * different topics, so either may be first. Each action runs at most once, and gets exactly one
 * result. It is stored.
 */
final class StationWork {
  private static final int MAX_WAITING = 16;
  private static final int MAX_ACTIONS = 32;
  private static final int MAX_CHARACTERS = 8_000;
  private static final int MAX_REQUEST = 1_000;
  private static final int MAX_REFUSALS = 1_000;
  private static final int REMEMBERED = 32;
  private static final Set<Status> WITHOUT_ARRIVAL =
      EnumSet.of(Status.CANCELLED, Status.EXPIRED, Status.INVALID, Status.FAILED);

  /** The actions of one trip. */
  private static final class Batch {
    String request = "";

    /** Those that have no result yet, by their index. */
    final SortedMap<Integer, OrderAction> open = new TreeMap<>();

    /** The trip's last place, once it has arrived. */
    @Nullable SitePoint place;

    boolean started;
  }

  private record TripEnd(String request, Status status, @Nullable SitePoint place) {}

  private final List<Batch> batches = new ArrayList<>();
  private final List<TripEnd> ends = new ArrayList<>();

  /** The trips whose actions have come. A producer may send a record twice. */
  private final List<String> taken = new ArrayList<>();

  /** Gives each action of a list the result that it was not run. */
  static void refuse(VehicleActions asked, String reason, BridgeOutbox out) {
    for (int i = 0; i < Math.min(asked.getActions().size(), MAX_REFUSALS); i++) {
      out.events.add(
          result(
              asked.getAgent(),
              asked.getRequest(),
              i,
              asked.getActions().get(i).getName(),
              ActionOutcome.NOT_RUN,
              reason));
    }
  }

  void add(VehicleActions asked, BridgeOutbox out) {
    if (taken.contains(asked.getRequest()) || asked.getActions().isEmpty()) {
      return;
    }
    Batch batch;
    try {
      batch = batchOf(asked);
    } catch (IllegalArgumentException e) {
      refuse(asked, "" + e.getMessage(), out);
      return;
    }
    remember(taken, batch.request);
    batches.add(batch);
    for (int i = 0; i < ends.size(); i++) {
      TripEnd end = ends.get(i);
      if (end.request.equals(batch.request) && end.place != null && i < ends.size() - 1) {
        close(
            batch,
            asked.getAgent(),
            ActionOutcome.NOT_RUN,
            "the vehicle has had another trip since",
            out);
      } else {
        apply(end, batch, asked.getAgent(), out);
      }
    }
    if (batches.size() > MAX_WAITING) {
      Batch oldest = batches.stream().filter(each -> each.place == null).findFirst().orElse(batch);
      close(
          oldest,
          asked.getAgent(),
          ActionOutcome.NOT_RUN,
          "over " + MAX_WAITING + " lists of actions wait for their trips",
          out);
    }
  }

  private static Batch batchOf(VehicleActions asked) {
    var batch = new Batch();
    batch.request = asked.getRequest();
    Validate.isTrue(batch.request.length() <= MAX_REQUEST, "the request's id is too long");
    Validate.isTrue(
        asked.getActions().size() <= MAX_ACTIONS, "a trip may have %d actions", MAX_ACTIONS);
    long characters = 0;
    for (VehicleAction action : asked.getActions()) {
      Validate.isTrue(
          !action.getName().isBlank() && action.getBlocking() != Blocking.OTHER,
          "each action needs a name, and a blocking of HARD, SOFT or NONE");
      String parameters = MessageWriter.parameters(action.getParameters());
      characters += action.getName().length() + parameters.length();
      batch.open.put(
          batch.open.size(),
          new OrderAction("", action.getName(), action.getBlocking().name(), parameters));
    }
    Validate.isTrue(
        characters <= MAX_CHARACTERS, "a trip's actions may have %d characters", MAX_CHARACTERS);
    return batch;
  }

  /** Notes the end of a trip, if this answer is one. */
  void onAnswer(NextStep step, BridgeOutbox out) {
    boolean arrived = step.getStatus() == Status.ARRIVED && step.getGrant();
    if (step.getRequest() != null && (arrived || WITHOUT_ARRIVAL.contains(step.getStatus()))) {
      Place last = step.getTo() == null ? step.getFrom() : step.getTo();
      var end =
          new TripEnd(step.getRequest(), step.getStatus(), arrived ? SitePoint.of(last) : null);
      remember(ends, end);
      List.copyOf(batches).forEach(batch -> apply(end, batch, step.getAgent(), out));
    }
  }

  private void apply(TripEnd end, Batch batch, String agent, BridgeOutbox out) {
    if (batch.request.equals(end.request) && batch.place == null) {
      batch.place = end.place;
      if (end.place == null) {
        close(batch, agent, ActionOutcome.NOT_RUN, "the trip ended as " + end.status, out);
      }
    }
  }

  /** Where the vehicle must stop for actions whose trip has arrived, if there are any. */
  @Nullable SitePoint duePlace() {
    return due().map(batch -> batch.place).orElse(null);
  }

  boolean isRunning() {
    return batches.stream().anyMatch(batch -> batch.started);
  }

  /** Gives the actions that are due their ids. */
  List<OrderAction> start(Supplier<String> ids) {
    Batch batch = due().orElseThrow();
    batch.started = true;
    batch.open.replaceAll(
        (index, action) ->
            new OrderAction(ids.get(), action.type(), action.blocking(), action.parameters()));
    return List.copyOf(batch.open.values());
  }

  /** Passes on the results that a state has. */
  void onState(VehicleState state, String agent, BridgeOutbox out) {
    Batch batch = due().filter(first -> first.started).orElse(null);
    if (batch == null) {
      return;
    }
    for (int index : List.copyOf(batch.open.keySet())) {
      OrderAction action = requireNonNull(batch.open.get(index));
      for (VehicleState.ActionState shown : state.actions()) {
        if (shown.id().equals(action.id())
            && shown.hasEnded()
            && batch.open.remove(index) != null) {
          out.events.add(
              result(
                  agent,
                  batch.request,
                  index,
                  action.type(),
                  ActionOutcome.valueOf(shown.status()),
                  shown.result()));
        }
      }
    }
    if (batch.open.isEmpty()) {
      batches.remove(batch);
    }
  }

  /** Ends the actions that are running, or else those that are due. */
  void abandon(String agent, ActionOutcome outcome, String reason, BridgeOutbox out) {
    close(due().orElseThrow(), agent, outcome, reason, out);
  }

  private Optional<Batch> due() {
    return batches.stream()
        .filter(batch -> batch.place != null)
        .min(Comparator.comparing(batch -> !batch.started));
  }

  private void close(
      Batch batch, String agent, ActionOutcome outcome, String reason, BridgeOutbox out) {
    batch.open.forEach(
        (index, action) ->
            out.events.add(result(agent, batch.request, index, action.type(), outcome, reason)));
    batch.open.clear();
    batches.remove(batch);
  }

  /** Long texts are cut, since a result that Kafka refuses would stop the bridge. */
  private static ActionResult result(
      String agent,
      String request,
      int index,
      String name,
      ActionOutcome outcome,
      @Nullable String message) {
    return ActionResult.newBuilder()
        .setAgent(StringUtils.truncate(agent, MAX_REQUEST))
        .setRequest(StringUtils.truncate(request, MAX_REQUEST))
        .setIndex(index)
        .setName(StringUtils.truncate(name, MAX_REQUEST))
        .setOutcome(outcome)
        .setMessage(StringUtils.truncate(message, MAX_REQUEST))
        .build();
  }

  private static <T> void remember(List<T> recent, T item) {
    recent.add(item);
    if (recent.size() > REMEMBERED) {
      recent.remove(0);
    }
  }
}
