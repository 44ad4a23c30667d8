package dev.wayfield.vda5050.vehicle;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.wayfield.vda5050.message.MessageWriter;
import dev.wayfield.vda5050.message.VehicleAddress;
import dev.wayfield.vda5050.message.VehicleHeader;
import dev.wayfield.vda5050.message.VehicleMessage;
import dev.wayfield.vda5050.message.VehicleOrder;
import dev.wayfield.vda5050.message.VehicleState;
import dev.wayfield.vda5050.message.VehicleState.Problem;
import dev.wayfield.vda5050.vehicle.BridgeOutbox.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * All that is sent to one vehicle, over a link that may lose anything. It has one order in flight,
 * and sends that again until a state echoes it. It is stored.
 *
 * <p>An order with no echo may still be on its way. A broker keeps the order of what it passes to
 * one vehicle, so once a later instant action is answered, the order has arrived or never will.
 */
final class OrderChannel {
  private static final long RESEND_MS = 1_000;
  private static final long ASK_AGAIN_MS = 2_000;
  private static final long POLL_MS = 3_000;
  private static final long GIVE_UP_MS = 30_000;
  private static final int CLEAR_AT = 16;
  private static final int ID_DIGITS = 13;

  /** The error types of all versions that say that an order was not taken. */
  private static final Pattern REJECTION =
      Pattern.compile(
          "validationError|orderError|orderUpdateError|noRouteError|VALIDATION_FAILURE"
              + "|INVALID_ORDER_ACTION|UNSUPPORTED_PARAMETER|INSUFFICIENT_MEMORY|OTHER_ORDER_ACTIVE"
              + "|OUTDATED_ORDER_UPDATE|SAME_ORDER_UPDATE_ID|ORDER_UPDATE_FOLLOWING_CANCEL"
              + "|NO_ROUTE_TO_TARGET|START_NODE_OUT_OF_RANGE|MOBILE_ROBOT_NOT_AVAILABLE|UNKNOWN_MAP_ID");

  /** Ids start with this, which tells them from another controller's. */
  private final String idPrefix;

  private VehicleAddress address;
  private VehicleHeader header;
  private long lastId;
  private long orderHeaderId;
  private long actionHeaderId;
  private VehicleMessage.@Nullable Factsheet factsheet;

  /** The last order sent since {@link #reset}. */
  private @Nullable VehicleOrder order;

  private boolean inFlight;

  /** What the vehicle's states give until it takes the order in flight. */
  private String shownId = "";

  private long shownUpdate;

  /** The least id of an instant action whose answer ends the doubt, or 0 if there is no doubt. */
  private transient long awaited;

  private transient @Nullable List<Problem> errorsBefore;
  private transient long firstSentAt;
  private transient long sentAt;
  private transient long askedAt;
  private transient long cancelledAt;
  private transient long drivingAt;
  private transient long actionsListed;
  private transient boolean askedForFactsheet;

  @JsonCreator
  OrderChannel(
      @JsonProperty("idPrefix") String idPrefix,
      @JsonProperty("address") VehicleAddress address,
      @JsonProperty("header") VehicleHeader header) {
    this.idPrefix = idPrefix;
    this.address = address;
    this.header = header;
  }

  VehicleAddress address() {
    return address;
  }

  void speakTo(VehicleAddress address, VehicleHeader header) {
    this.address = address;
    this.header = header;
  }

  void setFactsheet(VehicleMessage.Factsheet factsheet) {
    this.factsheet = factsheet;
  }

  int maxNodes() {
    return factsheet == null ? Integer.MAX_VALUE : factsheet.maxNodes();
  }

  /**
   * Only digits, since some vehicles take no others. The clock keeps them apart if the store is
   * lost.
   */
  String newId(long now) {
    lastId = Math.max(now, lastId + 1);
    return idPrefix + StringUtils.leftPad(Long.toString(lastId), ID_DIGITS, '0');
  }

  boolean isOurs(String id) {
    return numberOf(id) >= 0;
  }

  private long numberOf(String id) {
    return id.length() == idPrefix.length() + ID_DIGITS && id.startsWith(idPrefix)
        ? NumberUtils.toLong(id.substring(idPrefix.length()), -1)
        : -1;
  }

  /** Whether an order of ours could still move the vehicle, or keeps it at work. */
  boolean isBusy(VehicleState state) {
    return isOurs(state.orderId())
        && (state.hasRoute()
            || (!state.isIdle()
                && state.actions().stream()
                    .anyMatch(action -> !action.hasEnded() && isOurs(action.id()))));
  }

  /** From now on no state is trusted until the vehicle has answered something sent later. */
  void doubt() {
    awaited = lastId + 1;
    askedAt = 0;
    cancelledAt = 0;
  }

  boolean isInDoubt() {
    return awaited > 0;
  }

  void onState(VehicleState state) {
    if (inFlight
        && order != null
        && state.orderId().equals(order.id())
        && state.orderUpdateId() == order.update()) {
      inFlight = false;
      shownId = order.id();
      shownUpdate = order.update();
    }
    actionsListed = state.actions().stream().filter(action -> isOurs(action.id())).count();
    if (state.namedActions().anyMatch(id -> numberOf(id) >= awaited)) {
      awaited = 0;
    }
  }

  /** Whether the vehicle has the last order, or the one before if the last is in flight. */
  boolean agreesWith(VehicleState state) {
    return state.orderId().equals(shownId) && state.orderUpdateId() == shownUpdate;
  }

  /** Forgets the order. Nothing may be under way. */
  void reset(VehicleState state) {
    order = null;
    inFlight = false;
    shownId = state.orderId();
    shownUpdate = state.orderUpdateId();
  }

  @Nullable VehicleOrder order() {
    return order;
  }

  boolean isInFlight() {
    return inFlight;
  }

  /** Whether the vehicle's factsheet allows another order, and at least this long has passed. */
  boolean maySend(long now, long pauseMs) {
    return now - sentAt >= Math.max(pauseMs, factsheet == null ? 0 : factsheet.orderIntervalMs());
  }

  void send(VehicleOrder next, VehicleState state, long now, BridgeOutbox out) {
    order = next;
    inFlight = true;
    errorsBefore = state.errors();
    firstSentAt = now;
    out.tallies.add(Tally.ORDERS);
    publish(next, now, out);
  }

  /**
   * Sends the order in flight again if that is due. Returns why it will not be taken, if it will
   * not.
   */
  @Nullable String pursue(VehicleState state, long now, BridgeOutbox out) {
    VehicleOrder sent = requireNonNull(order);
    if (errorsBefore == null) {
      errorsBefore = state.errors();
      firstSentAt = now;
    }
    List<Problem> fresh = new ArrayList<>(state.errors());
    errorsBefore.forEach(fresh::remove);
    Optional<Problem> rejection = fresh.stream().filter(error -> rejects(error, sent)).findFirst();
    if (rejection.isPresent() || now - firstSentAt > GIVE_UP_MS) {
      out.tallies.add(Tally.REJECTIONS);
      return rejection
          .map(error -> "it rejected an order: " + error.text())
          .orElse("it does not take its order");
    }
    if (maySend(now, RESEND_MS)) {
      out.tallies.add(Tally.RESENDS);
      publish(sent, now, out);
    }
    return null;
  }

  /** The order in flight gets its full time again, as after a pause or a lost connection. */
  void restartPatience(long now) {
    firstSentAt = now;
  }

  private static boolean rejects(Problem error, VehicleOrder sent) {
    String id = error.references().get("orderId");
    String update = error.references().get("orderUpdateId");
    return REJECTION.matcher(error.type()).matches()
        && !"instantActions".equals(error.references().get("topic"))
        && (id == null || id.equals(sent.id()))
        && (update == null || update.equals(Long.toString(sent.update())));
  }

  private void publish(VehicleOrder sent, long now, BridgeOutbox out) {
    sentAt = now;
    byte[] payload = new MessageWriter(header, orderHeaderId++, now).order(sent);
    out.messages.add(new BridgeOutbox.Publication(address.topic("order"), payload));
  }

  /** Sends {@code cancelOrder}, and again while the vehicle shows none running. */
  void cancel(VehicleState state, long now, BridgeOutbox out) {
    boolean running =
        state.actions().stream()
            .anyMatch(
                action -> !action.hasEnded() && action.type().equals(MessageWriter.CANCEL_ORDER));
    if (!running && now - cancelledAt >= RESEND_MS) {
      cancelledAt = now;
      out.tallies.add(Tally.CANCELS);
      instant(MessageWriter.CANCEL_ORDER, now, out);
    }
  }

  /** Asks for the answer that ends the doubt. */
  void ask(long now, BridgeOutbox out) {
    if (now - askedAt >= ASK_AGAIN_MS) {
      requestState(now, out);
    }
  }

  /**
   * Asks for a state if one may have been lost. Each request stays in a vehicle's states for a
   * while, so one that has stood still for long is asked ever less often.
   */
  void poll(VehicleState state, long heardAt, long now, BridgeOutbox out) {
    long stillFor =
        state.driving() ? 0 : now - Math.max(Math.max(firstSentAt, cancelledAt), drivingAt);
    drivingAt = state.driving() ? now : drivingAt;
    if (now - Math.max(heardAt, askedAt) >= Math.max(POLL_MS, stillFor / 2)) {
      requestState(now, out);
    }
  }

  private void requestState(long now, BridgeOutbox out) {
    askedAt = now;
    if (factsheet == null && !askedForFactsheet) {
      askedForFactsheet = true;
      instant(MessageWriter.FACTSHEET_REQUEST, now, out);
    }
    if (MessageWriter.keepsInstantActions(header) && actionsListed >= CLEAR_AT) {
      actionsListed = 0;
      instant(MessageWriter.CLEAR_INSTANT_ACTIONS, now, out);
    }
    instant(MessageWriter.STATE_REQUEST, now, out);
  }

  private void instant(String type, long now, BridgeOutbox out) {
    byte[] payload =
        new MessageWriter(header, actionHeaderId++, now).instantAction(newId(now), type);
    out.messages.add(new BridgeOutbox.Publication(address.topic("instantActions"), payload));
  }
}
