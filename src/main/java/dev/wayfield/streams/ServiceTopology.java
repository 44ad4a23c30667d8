package dev.wayfield.streams;

import static dev.wayfield.streams.Shell.sinkName;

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
 * map-changes                            → keeper  → journal, map-status, map-changes, map-snapshots
 * agent-positions, route-requests, relay → intake  → journal, relay
 * journal                                → planner → next-steps, full-paths, journal, checkpoints
 * </pre>
 */
final class ServiceTopology {

  static final long NO_TIME = 0;

  private final Topology topology = new Topology();
  private final Deployment deployment;
  private final Channels channels;
  private final int partitions;

  private ServiceTopology(Deployment deployment) {
    this.deployment = deployment;
    this.channels = deployment.channels();
    this.partitions = deployment.partitioning().count();
  }

  static Topology of(Deployment deployment) {
    var builder = new ServiceTopology(deployment);
    builder.addKeeper();
    builder.addIntake();
    builder.addPlanner();
    return builder.topology;
  }

  private void addKeeper() {
    String name = KeeperProcessor.NAME;
    addProcessor(name, KeeperProcessor::new, channels.mapChanges);
    topology.addStateStore(LoggedStore.builder(name), name);
    topology.addStateStore(LoggedStore.builder(KeeperProcessor.BACKLOG).withCachingEnabled(), name);
    addSink(name, channels.mapStatus);
    addSink(name, channels.mapChanges);
    topology.addSink(
        KeeperProcessor.SNAPSHOT_SINK,
        channels.mapSnapshotsTopic,
        new StringSerializer(),
        new ByteArraySerializer(),
        name);
  }

  private void addIntake() {
    String name = IntakeProcessor.NAME;
    addProcessor(name, IntakeProcessor::new, channels.positions, channels.requests, channels.relay);
    topology.addStateStore(LoggedStore.builder(name).withCachingEnabled(), name);
    topology.addSink(
        sinkName(name, channels.relay),
        channels.relay.topic(),
        new StringSerializer(),
        channels.relay,
        new KeyPartitioner<>(partitions, agent -> IntakeProcessor.partitionOf(agent, partitions)),
        name);
  }

  private void addPlanner() {
    String name = PlannerProcessor.NAME;
    addProcessor(name, PlannerProcessor::new, channels.journal);
    topology.addStateStore(PlannerStore.builder(name), name);
    topology.addStateStore(
        LoggedStore.builder(PlannerProcessor.BACKLOG).withCachingEnabled(), name);
    addSink(name, channels.nextSteps);
    addSink(name, channels.fullPaths);
    addPartitionedSink(name, channels.checkpoints);
  }

  /** Adds a processor with its source, and its sinks for the journal and the dead letters. */
  private void addProcessor(String name, ProcessorAdapter.Factory factory, Channel<?>... inputs) {
    String source = name + "-input";
    topology.addSource(
        AutoOffsetReset.earliest(),
        source,
        ServiceTopology::safeTimestamp,
        new ByteArrayDeserializer(),
        new ByteArrayDeserializer(),
        Arrays.stream(inputs).map(Channel::topic).toArray(String[]::new));
    String restamper = name + "-restamper";
    topology.addProcessor(restamper, ProcessorAdapter.Restamper::new, source);
    topology.addProcessor(name, () -> new ProcessorAdapter(deployment, factory), restamper);
    addPartitionedSink(name, channels.journal);
    topology.addSink(
        sinkName(name, channels.deadLetters),
        channels.deadLetters.topic(),
        new ByteArraySerializer(),
        channels.deadLetters,
        name);
  }

  private void addPartitionedSink(String processor, Channel<?> channel) {
    topology.addSink(
        sinkName(processor, channel),
        channel.topic(),
        ServiceTopology::noKey,
        channel,
        new KeyPartitioner<>(partitions, Integer::intValue),
        processor);
  }

  private void addSink(String processor, Channel<?> channel) {
    topology.addSink(
        sinkName(processor, channel), channel.topic(), new StringSerializer(), channel, processor);
  }

  /** The key only carries its partition as far as the sink. */
  private static byte @Nullable [] noKey(String topic, Integer partition) {
    return null;
  }

  /** Streams drops a record with a negative time, so one that has none gets {@link #NO_TIME}. */
  static long safeTimestamp(ConsumerRecord<Object, Object> record, long partitionTime) {
    return Math.max(NO_TIME, record.timestamp());
  }
}
