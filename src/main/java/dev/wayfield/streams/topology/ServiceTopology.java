package dev.wayfield.streams.topology;

import static dev.wayfield.streams.topology.AbstractProcessor.sinkName;

import java.util.Arrays;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.jspecify.annotations.Nullable;

/**
 * The three sub-topologies, which meet only in topics.
 *
 * <pre>
 * map-changes      → keeper  → journal, map-status, map-changes, map-snapshots
 * agent-positions, route-requests, queries, relay
 *                  → intake  → journal, relay
 * journal          → planner → next-steps, full-paths, query-answers, journal, checkpoints
 * </pre>
 */
public final class ServiceTopology {

  static final long NO_TIME = 0;

  private final Topology topology = new Topology();
  private final InstanceContext instance;
  private final TopicSerdes serdes;
  private final int partitions;

  private ServiceTopology(InstanceContext instance) {
    this.instance = instance;
    this.serdes = instance.serdes();
    this.partitions = instance.partitioning().count();
  }

  public static Topology of(InstanceContext instance) {
    var builder = new ServiceTopology(instance);
    builder.addKeeper();
    builder.addIntake();
    builder.addPlanner();
    return builder.topology;
  }

  private void addKeeper() {
    String name = KeeperProcessor.NAME;
    addProcessor(name, KeeperProcessor::new, serdes.mapChanges);
    topology.addStateStore(LoggedStore.builder(name), name);
    topology.addStateStore(LoggedStore.builder(KeeperProcessor.BACKLOG).withCachingEnabled(), name);
    addSink(name, serdes.mapStatus);
    addSink(name, serdes.mapChanges);
    topology.addSink(
        KeeperProcessor.SNAPSHOT_SINK,
        serdes.mapSnapshotsTopic,
        new StringSerializer(),
        new ByteArraySerializer(),
        name);
  }

  private void addIntake() {
    String name = IntakeProcessor.NAME;
    addProcessor(
        name,
        IntakeProcessor::new,
        serdes.positions,
        serdes.requests,
        serdes.queries,
        serdes.relay);
    topology.addStateStore(LoggedStore.builder(name).withCachingEnabled(), name);
    topology.addSink(
        sinkName(name, serdes.relay),
        serdes.relay.topic(),
        new StringSerializer(),
        serdes.relay,
        new KeyPartitioner<>(partitions, agent -> IntakeProcessor.partitionOf(agent, partitions)),
        name);
  }

  private void addPlanner() {
    String name = PlannerProcessor.NAME;
    addProcessor(name, PlannerProcessor::new, serdes.journal);
    topology.addStateStore(PlannerStore.builder(name), name);
    topology.addStateStore(
        LoggedStore.builder(PlannerProcessor.BACKLOG).withCachingEnabled(), name);
    addSink(name, serdes.nextSteps);
    addSink(name, serdes.fullPaths);
    addSink(name, serdes.queryAnswers);
    addPartitionedSink(name, serdes.checkpoints);
  }

  /** Adds a processor with its source, and its sinks for the journal and the dead letters. */
  private void addProcessor(
      String name, ProcessorAdapter.Factory factory, TopicSerde<?>... inputs) {
    String source = name + "-input";
    topology.addSource(
        AutoOffsetReset.earliest(),
        source,
        ServiceTopology::safeTimestamp,
        new ByteArrayDeserializer(),
        new ByteArrayDeserializer(),
        Arrays.stream(inputs).map(TopicSerde::topic).toArray(String[]::new));
    String restamper = name + "-restamper";
    topology.addProcessor(restamper, ProcessorAdapter.Restamper::new, source);
    topology.addProcessor(name, () -> new ProcessorAdapter(instance, factory), restamper);
    addPartitionedSink(name, serdes.journal);
    topology.addSink(
        sinkName(name, serdes.deadLetters),
        serdes.deadLetters.topic(),
        new ByteArraySerializer(),
        serdes.deadLetters,
        name);
  }

  private void addPartitionedSink(String processor, TopicSerde<?> serde) {
    topology.addSink(
        sinkName(processor, serde),
        serde.topic(),
        ServiceTopology::noKey,
        serde,
        new KeyPartitioner<>(partitions, Integer::intValue),
        processor);
  }

  private void addSink(String processor, TopicSerde<?> serde) {
    topology.addSink(
        sinkName(processor, serde), serde.topic(), new StringSerializer(), serde, processor);
  }

  /** The key is only there to tell the sink the partition, so it is not written. */
  private static byte @Nullable [] noKey(String topic, Integer partition) {
    return null;
  }

  /** Streams drops a record with a negative time, so one that has none gets {@link #NO_TIME}. */
  static long safeTimestamp(ConsumerRecord<Object, Object> record, long partitionTime) {
    return Math.max(NO_TIME, record.timestamp());
  }
}
