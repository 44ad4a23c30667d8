package dev.wayfield.streams.topology;

import static java.util.Objects.requireNonNull;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.InternalNames;
import dev.wayfield.streams.runtime.CommitPolicy;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * The baseline of the load test: the service's two hops for a position, each with its changelog
 * write, but no routing. It reads no value, and writes the same bytes each time.
 *
 * <pre>agent-positions → intake → journal → planner → next-steps</pre>
 */
public final class BareTopology {
  private static final String INTAKE = IntakeProcessor.NAME;
  private static final String PLANNER = PlannerProcessor.NAME;

  private BareTopology() {}

  public static Topology of(Cluster cluster, int partitions, RecordSizes sizes) {
    Topics topics = cluster.topics();
    var topology = new Topology();
    String journal = InternalNames.journal(cluster);
    var keys = new StringSerializer();
    var values = new ByteArraySerializer();
    // As in the service, each intake writes to every planner.
    var anyPlanner =
        new KeyPartitioner<String>(partitions, key -> Math.floorMod(key.hashCode(), partitions));

    addHop(topology, INTAKE, topics.agentPositions(), sizes.agent(), sizes.entry());
    topology.addSink("to-journal", journal, keys, values, anyPlanner, INTAKE);
    // The service caches this store too, and so merges an agent's writes within a commit.
    topology.addStateStore(LoggedStore.builder(INTAKE).withCachingEnabled(), INTAKE);
    addHop(topology, PLANNER, journal, sizes.trip(), sizes.answer());
    topology.addStateStore(LoggedStore.builder(PLANNER), PLANNER);
    topology.addSink("to-next-steps", topics.nextSteps(), keys, values, PLANNER);
    return topology;
  }

  private static void addHop(
      Topology topology, String name, String input, int storedBytes, int sentBytes) {
    String source = name + "-input";
    topology.addSource(source, new StringDeserializer(), new ByteArrayDeserializer(), input);
    topology.addProcessor(name, () -> new Hop(name, storedBytes, sentBytes), source);
  }

  private static final class Hop extends ContextualProcessor<String, byte[], String, byte[]> {
    private final String name;
    private final byte[] stored;
    private final byte[] sent;
    private @Nullable KeyValueStore<String, byte[]> store;

    Hop(String name, int storedBytes, int sentBytes) {
      this.name = name;
      stored = new byte[storedBytes];
      sent = new byte[sentBytes];
    }

    @Override
    public void init(ProcessorContext<String, byte[]> context) {
      super.init(context);
      store = context.getStateStore(name);
    }

    @Override
    public void process(Record<String, byte[]> record) {
      requireNonNull(store).put(record.key(), stored);
      context().forward(record.withValue(sent));
      CommitPolicy.ofThisThread().onWork(context());
    }

    @Override
    public void close() {
      CommitPolicy.ofThisThread().onClose(context());
    }
  }
}
