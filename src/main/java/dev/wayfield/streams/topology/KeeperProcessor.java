package dev.wayfield.streams.topology;

import dev.wayfield.engine.keeper.MapKeeper;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.map.MapException;
import dev.wayfield.streams.metrics.InstanceCounters;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Runs the map keeper on {@code map-changes}, and writes its expiries back to that topic. */
final class KeeperProcessor extends AbstractProcessor {
  static final String NAME = "keeper";
  static final String BACKLOG = "keeper-backlog";
  static final String SNAPSHOT_SINK = "keeper-to-snapshots";

  private static final Duration TIMER_RESOLUTION = Duration.ofMillis(50);
  private static final Duration BATCH_BUDGET = Duration.ofSeconds(4);
  private static final int MAX_EXPIRIES_AT_ONCE = 1_000;

  private final MapKeeper keeper;
  private final SnapshotWriter snapshots;
  private final Backlog<MapChanged> backlog;

  KeeperProcessor(InstanceContext instance, ProcessorContext<Object, Object> context) {
    super(NAME, BACKLOG, instance, context);
    String statusSink = sinkName(NAME, serdes.mapStatus);
    var store = new LoggedStore(context.getStateStore(NAME));
    snapshots = new SnapshotWriter(store, record -> send(SNAPSHOT_SINK, record));
    keeper =
        new MapKeeper(
            store,
            instance.partitioning(),
            instance.limits(),
            this::readJoinedParts,
            (partition, entry) -> {
              snapshots.onJournalEntry(partition, entry);
              journal(partition, entry);
            },
            status -> {
              send(statusSink, status.getMap(), status);
              counts.count(
                  status.getAccepted()
                      ? InstanceCounters.Event.CHANGE_ACCEPTED
                      : InstanceCounters.Event.CHANGE_REFUSED);
            });
    // The context's clock is not set until the first batch.
    keeper.onStart(System.currentTimeMillis());
    if (!instance.transactional()) {
      keeper.rearmTimers();
    }
    backlog =
        new Backlog<>(
            new LoggedStore(context.getStateStore(BACKLOG)),
            new VersionedCodec<>(new MapChanged()),
            BATCH_BUDGET,
            System::nanoTime,
            (offset, received) -> apply(received));
    context.schedule(TIMER_RESOLUTION, PunctuationType.WALL_CLOCK_TIME, time -> onTime());
  }

  @Override
  void process(Record<byte[], byte[]> record, RecordMetadata origin) {
    var received = new MapChanged(origin.offset() + 1, read(serdes.mapChanges, record));
    backlog.offer(origin.offset(), received, now());
  }

  private void apply(MapChanged received) {
    snapshots.snapshotIfDue(now());
    MapChange change = received.getChange();
    if (change == null) {
      keeper.skip(received.getVersion(), now());
      // The record may be our own expiry, with a schema id that the registry has lost.
      keeper.rearmTimers();
    } else {
      long faults = keeper.faults();
      keeper.onChange(change, received.getVersion(), now());
      if (keeper.faults() > faults) {
        counts.count(InstanceCounters.Event.KEEPER_FAULT);
      }
    }
  }

  private void onTime() {
    snapshots.snapshotIfDue(now());
    backlog.drain(now());
    keeper.abandonUploads(inputTime(keeper.nextUploadDeadline()));
    Stream.generate(() -> keeper.onTime(now()))
        .takeWhile(Optional::isPresent)
        .limit(MAX_EXPIRIES_AT_ONCE)
        .map(Optional::orElseThrow)
        .forEach(lift -> send(sinkName(NAME, serdes.mapChanges), lift.getMap(), lift));
  }

  private MapChange readJoinedParts(byte[] bytes) {
    try {
      return serdes.mapChanges.read(bytes);
    } catch (TopicSerde.Unreadable e) {
      throw new MapException("its parts do not hold a map change: " + e.reason());
    }
  }
}
