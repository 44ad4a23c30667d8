package dev.wayfield.vda5050;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.engine.LocalRun;
import dev.wayfield.events.ActionResult;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Status;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.vda5050.message.BadMessageException;
import dev.wayfield.vda5050.message.MessageParser;
import dev.wayfield.vda5050.vehicle.BridgeOutbox;
import dev.wayfield.vda5050.vehicle.SiteMap;
import dev.wayfield.vda5050.vehicle.VehicleCondition;
import dev.wayfield.vda5050.vehicle.VehicleRoster;
import dev.wayfield.vda5050.vehicle.VehicleRule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.locationtech.jts.algorithm.Distance;
import org.locationtech.jts.geom.Coordinate;

/**
 * Model vehicles, the bridge's state machines and the real engine, on one simulated clock. After
 * each step it checks that no two vehicles could touch if they never heard anything again.
 */
final class ModelSite {
  static final double BODY_RADIUS = 0.4;

  private static final long STEP_MS = 100;

  /** Where in its turn a bridge dies. */
  enum Death {
    BEFORE_COMMIT,
    BEFORE_PUBLISHING,
    AFTER_PUBLISHING
  }

  record Message(String topic, String payload) {}

  /** A vehicle's connection to the broker. */
  final class Radio {
    final DelayLine<Message> up = new DelayLine<>(random);
    final DelayLine<Message> down = new DelayLine<>(random);
    final List<Message> states = new ArrayList<>();
    boolean connected;
  }

  final Random random;
  final Map<ModelVehicle, Radio> radios = new LinkedHashMap<>();
  final DelayLine<EventRecord> toService;
  final DelayLine<EventRecord> toBridge;
  final List<AgentPosition> positions = new ArrayList<>();
  final List<ActionResult> results = new ArrayList<>();
  final List<NextStep> answers = new ArrayList<>();
  final List<Message> published = new ArrayList<>();
  final Map<String, byte[]> store = new LinkedHashMap<>();
  final LocalRun engine = new LocalRun(this::onOutput);
  long now = 1_800_000_000_000L;
  List<VehicleRule> rules =
      List.of(new VehicleRule("*", "*", "{serial}", "hall", "agv", 0.1, 0.5, null));

  private final Map<String, Message> retained = new LinkedHashMap<>();
  private final List<EventRecord> topics = new ArrayList<>();
  private final Set<String> arrived = new HashSet<>();
  private final BridgeOutbox out = new BridgeOutbox();
  private SiteMap map;
  private VehicleRoster roster;
  private int read;
  private int committed;
  private Death death;

  ModelSite(long seed, double radius) {
    random = new Random(seed);
    toService = new DelayLine<>(random);
    toBridge = new DelayLine<>(random);
    engine.sync(now);
    define(ExampleHall.withRadius(radius));
    startBridge();
  }

  void define(MapChange whole) {
    engine.accept(whole);
    map = new SiteMap(whole);
  }

  ModelVehicle add(String serial, String version, String node) {
    var radio = new Radio();
    var vehicle =
        new ModelVehicle(
            serial,
            version,
            node,
            ExampleHall.at(node),
            now,
            (topic, payload) -> {
              if (radio.connected) {
                radio.up.add(new Message(topic, payload), now);
              }
            });
    radios.put(vehicle, radio);
    connect(vehicle);
    return vehicle;
  }

  void connect(ModelVehicle vehicle) {
    radios.get(vehicle).connected = true;
    fromVehicle(new Message(vehicle.topic("connection"), vehicle.connection(true)));
  }

  /** With no {@code will}, the broker has not noticed. */
  void disconnect(ModelVehicle vehicle, boolean will) {
    Radio radio = radios.get(vehicle);
    radio.connected = false;
    radio.up.clear();
    radio.down.clear();
    if (will) {
      fromVehicle(new Message(vehicle.topic("connection"), vehicle.connection(false)));
    }
  }

  void send(EventRecord event) {
    (event instanceof VehicleActions ? toBridge : toService).add(event, now);
  }

  /** An event in JSON, with single quotes. */
  void send(String json) {
    send(EventJson.parse(json.replace('\'', '"')));
  }

  boolean hasArrived(String request) {
    return arrived.contains(request);
  }

  List<VehicleCondition> conditions() {
    return roster.conditions();
  }

  /** It dies in its next turn. */
  void killBridge(Death when) {
    death = when;
    step();
  }

  void startBridge() {
    roster = new VehicleRoster(rules, name -> name.equals("hall") ? map : null, "test", out);
    store.forEach((key, bytes) -> roster.restore(key, bytes, now));
    read = committed;
    roster.onConnected(now);
    List.copyOf(retained.values()).forEach(this::fromVehicle);
  }

  void run(long ms) {
    for (long end = now + ms; now < end; ) {
      step();
    }
  }

  void runUntil(BooleanSupplier condition) {
    for (long end = now + 600_000; !condition.getAsBoolean(); step()) {
      if (now > end) {
        throw new AssertionError(
            "Waited in vain. The last answers: "
                + answers.subList(Math.max(0, answers.size() - 5), answers.size()));
      }
    }
  }

  void step() {
    now += STEP_MS;
    engine.sync(now);
    toService.deliver(now, engine::accept);
    toBridge.deliver(now, topics::add);
    radios.forEach(
        (vehicle, radio) -> {
          radio.down.deliver(now, message -> vehicle.receive(message.topic, message.payload));
          vehicle.advanceTo(now);
          radio.up.deliver(
              now,
              message -> {
                if (message.topic.endsWith("/state")) {
                  radio.states.add(message);
                }
                fromVehicle(message);
              });
        });
    if (roster != null) {
      turn();
    }
    checkBases();
  }

  void fromVehicle(Message message) {
    if (!message.topic.endsWith("/state")) {
      retained.put(message.topic, message);
    }
    try {
      if (roster != null) {
        roster.onMessage(
            MessageParser.addressOf(message.topic),
            MessageParser.parse(message.topic, message.payload.getBytes(UTF_8)),
            now);
      }
    } catch (BadMessageException e) {
      throw new AssertionError(message.toString(), e);
    }
  }

  /** Like {@link #fromVehicle}, for bytes that may be anything. */
  void fromAnyone(String topic, byte[] payload) throws BadMessageException {
    roster.onMessage(MessageParser.addressOf(topic), MessageParser.parse(topic, payload), now);
  }

  private void turn() {
    while (read < topics.size()) {
      roster.onEvent(topics.get(read++), now);
    }
    roster.act(now, true);
    if (death != Death.BEFORE_COMMIT) {
      commit();
    }
    if (death == null || death == Death.AFTER_PUBLISHING) {
      out.messages.forEach(
          message -> publish(new Message(message.topic(), new String(message.payload(), UTF_8))));
    }
    out.clear();
    roster = death == null ? roster : null;
    death = null;
  }

  private void commit() {
    store.putAll(roster.takeChanges());
    committed = read;
    for (EventRecord event : out.events) {
      if (event instanceof AgentPosition position) {
        positions.add(position);
        toService.add(position, now);
      } else {
        results.add((ActionResult) event);
      }
    }
  }

  private void publish(Message message) {
    published.add(message);
    radios.forEach(
        (vehicle, radio) -> {
          if (radio.connected && message.topic.startsWith(vehicle.topic(""))) {
            radio.down.add(message, now);
          }
        });
  }

  private void onOutput(EventRecord event) {
    assertThat(event).isNotInstanceOf(DeadLetter.class);
    assertThat(event instanceof MapStatus status && !status.getAccepted())
        .as("%s", event)
        .isFalse();
    if (event instanceof NextStep step) {
      answers.add(step);
      toBridge.add(step, now);
      if (step.getStatus() == Status.ARRIVED) {
        arrived.add(step.getRequest());
      }
    }
  }

  private void checkBases() {
    List<ModelVehicle> vehicles = List.copyOf(radios.keySet());
    List<List<Coordinate>> bases = vehicles.stream().map(ModelVehicle::base).toList();
    for (int a = 0; a < bases.size(); a++) {
      for (int b = 0; b < a; b++) {
        if (distance(bases.get(a), bases.get(b)) < 2 * BODY_RADIUS) {
          throw new AssertionError(
              "%s and %s could touch, on %s and %s"
                  .formatted(
                      vehicles.get(a).serial, vehicles.get(b).serial, bases.get(a), bases.get(b)));
        }
      }
    }
  }

  private static double distance(List<Coordinate> one, List<Coordinate> other) {
    double least = Double.POSITIVE_INFINITY;
    for (int i = 1; i < one.size(); i++) {
      for (int k = 1; k < other.size(); k++) {
        least =
            Math.min(
                least,
                Distance.segmentToSegment(
                    one.get(i - 1), one.get(i), other.get(k - 1), other.get(k)));
      }
    }
    return least;
  }
}
