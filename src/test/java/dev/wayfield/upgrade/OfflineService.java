package dev.wayfield.upgrade;

import static dev.wayfield.upgrade.ClusterDump.JOURNAL;
import static dev.wayfield.upgrade.ClusterDump.KEEPER_BACKLOG;
import static dev.wayfield.upgrade.ClusterDump.MAP_CHANGES;
import static dev.wayfield.upgrade.ClusterDump.PLANNER_BACKLOG;
import static dev.wayfield.upgrade.ClusterDump.POSITIONS;
import static dev.wayfield.upgrade.ClusterDump.QUERIES;
import static dev.wayfield.upgrade.ClusterDump.RELAY;
import static dev.wayfield.upgrade.ClusterDump.REQUESTS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.engine.Planner;
import dev.wayfield.engine.intake.InputValidator;
import dev.wayfield.engine.intake.Intake;
import dev.wayfield.engine.journal.Partitioning;
import dev.wayfield.engine.keeper.MapKeeper;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.AvroCodec;
import dev.wayfield.events.internal.ChaseTraffic;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.upgrade.ClusterDump.Log;
import dev.wayfield.upgrade.ClusterDump.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Runs the keeper, the intakes and the planners on a {@link ClusterDump} in place of Kafka. The
 * caller sets the clock and the order is fixed, so a run can be repeated, or stopped at any record.
 */
final class OfflineService {

  private final ClusterDump dump;
  private final DumpCodec codec;
  private final int partitions;
  private final MapKeeper keeper;
  private final List<Intake> intakes = new ArrayList<>();
  private final List<Planner> planners = new ArrayList<>();
  private final List<EventRecord> events = new ArrayList<>();
  private long clock;

  OfflineService(ClusterDump dump) {
    this.dump = dump;
    codec = new DumpCodec(dump);
    clock = dump.time();
    partitions = dump.topic(JOURNAL).size();
    var partitioning = new Partitioning(partitions, false);
    keeper =
        new MapKeeper(
            dump.store("keeper", 0),
            partitioning,
            Limits.DEFAULTS,
            bytes -> codec.read(new MapChange(), bytes),
            this::journal,
            events::add);
    for (int each = 0; each < partitions; each++) {
      int partition = each;
      var peers =
          new Intake.Peers(
              agent -> ownerOf(agent) != partition,
              traffic -> relay(traffic.getChase().getTarget(), traffic));
      intakes.add(
          new Intake(
              dump.store("intake", partition),
              partitioning,
              partition,
              Limits.DEFAULTS.getInt(Limit.AGENTS),
              this::journal,
              peers));
      planners.add(new Planner(dump.store("planner", partition)));
    }
  }

  /** Finishes the work that is due, then handles each input to its end. */
  Transcript run(List<EventRecord> inputs) {
    events.clear();
    drain();
    for (EventRecord input : inputs) {
      events.add(input);
      send(input);
      drain();
    }
    return new Transcript(List.copyOf(events));
  }

  long clock() {
    return clock;
  }

  void advance(Duration time) {
    clock += time.toMillis();
  }

  List<Planner> planners() {
    return planners;
  }

  /** Appends an input to its topic, where a Java producer would put it. */
  void send(EventRecord input) {
    if (input instanceof MapChange change) {
      append(MAP_CHANGES, 0, change.getMap(), change);
    } else {
      sendTo(partitionOf(input), input);
    }
  }

  /** Appends an input to another partition. Its intake must relay a position or a request. */
  void sendToWrongPartition(EventRecord input) {
    sendTo((partitionOf(input) + 1) % partitions, input);
  }

  void journal(int partition, JournalEntry entry) {
    append(JOURNAL, partition, null, entry);
  }

  void fireTimers() {
    while (keeper.nextDeadline() <= clock) {
      keeper.onTime(clock).ifPresent(this::send);
    }
  }

  void runKeeper() {
    drainBacklog(KEEPER_BACKLOG, 0, new MapChanged(), this::keep);
    consume(MAP_CHANGES, 0, message -> keep(readChange(message)));
  }

  /** Handles the unread positions, requests and queries, and leaves what is relayed unread. */
  void runIntakes() {
    for (int each = 0; each < partitions; each++) {
      int partition = each;
      consume(
          POSITIONS,
          partition,
          message ->
              admit(
                  partition,
                  InputValidator.timed(codec.read(new AgentPosition(), message), clock)));
      consume(
          REQUESTS,
          partition,
          message -> admit(partition, codec.read(new RouteRequest(), message)));
      if (dump.inputs().contains(QUERIES)) {
        consume(
            QUERIES,
            partition,
            message -> intakes.get(partition).onQuery(codec.read(new Query(), message), clock));
      }
    }
  }

  void runRelay() {
    for (int each = 0; each < partitions; each++) {
      int partition = each;
      consume(
          RELAY,
          partition,
          message -> admit(partition, (EventRecord) codec.read(new Relayed(), message).getBody()));
    }
  }

  /** Applies a planner's unread entries, up to and including the first that is {@code last}. */
  void runPlanner(int partition, Predicate<JournalEntry> last) {
    Log log = dump.topic(JOURNAL).get(partition);
    while (!log.unread().isEmpty()) {
      JournalEntry entry = codec.read(new JournalEntry(), log.consume());
      plan(partition, entry);
      if (last.test(entry)) {
        return;
      }
    }
  }

  /** Moves the unread map changes to the keeper's backlog, as a slow batch does. */
  void parkMapChanges() {
    consume(
        MAP_CHANGES, 0, message -> park(KEEPER_BACKLOG, 0, message.offset(), readChange(message)));
  }

  /** Moves a planner's unread entries to its backlog, as a slow batch does. */
  void parkJournal(int partition) {
    consume(
        JOURNAL,
        partition,
        message ->
            park(
                PLANNER_BACKLOG,
                partition,
                message.offset(),
                codec.read(new JournalEntry(), message)));
  }

  private void drain() {
    do {
      runKeeper();
      runRelay();
      runIntakes();
      for (int partition = 0; partition < partitions; partition++) {
        drainPlanner(partition);
      }
      fireTimers();
    } while (dump.hasUnreadInput());
  }

  /**
   * Ticks finish the pending trips before each further entry. Otherwise the version at which such a
   * trip is answered would depend on how a revision shares out its work budget.
   */
  private void drainPlanner(int partition) {
    Consumer<JournalEntry> worker =
        entry -> {
          plan(partition, entry);
          tickWhileDue(partition);
        };
    tickWhileDue(partition);
    drainBacklog(PLANNER_BACKLOG, partition, new JournalEntry(), worker);
    consume(JOURNAL, partition, message -> worker.accept(codec.read(new JournalEntry(), message)));
  }

  private void tickWhileDue(int partition) {
    while (planners.get(partition).nextDeadline() <= clock) {
      plan(partition, new JournalEntry(clock, new Tick()));
    }
  }

  private MapChanged readChange(Message message) {
    return new MapChanged(message.offset() + 1, codec.read(new MapChange(), message));
  }

  private void keep(MapChanged received) {
    keeper.onChange(received.getChange(), received.getVersion(), clock);
  }

  private void admit(int partition, EventRecord event) {
    Intake intake = intakes.get(partition);
    if (event instanceof ChaseTraffic traffic) {
      intake.onChase(traffic, clock);
    } else if (ownerOf((String) event.get("agent")) != partition) {
      relay((String) event.get("agent"), event);
    } else if (event instanceof AgentPosition position) {
      intake.onPosition(position, clock);
    } else {
      intake.onRequest((RouteRequest) event, clock);
    }
  }

  private void plan(int partition, JournalEntry entry) {
    Planner planner = planners.get(partition);
    planner.apply(entry).forEach(answer -> events.addAll(answer.events()));
    planner.handOver(this::journal);
  }

  private void park(String name, int partition, long offset, EventRecord record) {
    var store = new BufferedStore(dump.store(name, partition));
    store.load();
    store.put(Long.toString(offset), new AvroCodec<>(record).encode(record));
    store.commit();
  }

  private <T extends EventRecord> void drainBacklog(
      String name, int partition, T prototype, Consumer<T> worker) {
    var store = new BufferedStore(dump.store(name, partition));
    BufferedStore.Snapshot snapshot = store.load();
    var versioned = new VersionedCodec<>(prototype);
    List<String> offsets =
        dump.stores().get(name).get(partition).keySet().stream()
            .filter(ClusterDump::isParkedRecord)
            .sorted(Comparator.comparing(Long::valueOf))
            .toList();
    for (String offset : offsets) {
      worker.accept(snapshot.get(offset, versioned));
      store.delete(offset);
    }
    store.commit();
  }

  private void consume(String topic, int partition, Consumer<Message> worker) {
    Log log = dump.topic(topic).get(partition);
    while (!log.unread().isEmpty()) {
      worker.accept(log.consume());
    }
  }

  private void sendTo(int partition, EventRecord input) {
    if (input instanceof Query) {
      append(QUERIES, partition, null, input);
    } else {
      append(
          input instanceof AgentPosition ? POSITIONS : REQUESTS,
          partition,
          (String) input.get("agent"),
          input);
    }
  }

  /** A query has no key, and may go to any. */
  private int partitionOf(EventRecord input) {
    return input instanceof Query ? 0 : ownerOf((String) input.get("agent"));
  }

  private void relay(String agent, EventRecord event) {
    append(RELAY, ownerOf(agent), agent, new Relayed(event));
  }

  private void append(String topic, int partition, @Nullable String key, EventRecord event) {
    Log log = dump.topic(topic).get(partition);
    log.unread().add(codec.message(log.endOffset(), key, event));
  }

  private int ownerOf(String agent) {
    return Utils.toPositive(Utils.murmur2(agent.getBytes(UTF_8))) % partitions;
  }
}
