package dev.wayfield.streams;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.EventSerdes;
import dev.wayfield.events.EventRecord;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/** A cluster's usual serdes, through which a test holds up or breaks the thread that uses them. */
public record HookedSerdes(
    Cluster usual, Consumer<EventRecord> beforeWrite, UnaryOperator<EventRecord> afterRead)
    implements EventSerdes {
  public static Cluster beforeWriting(Cluster cluster, Consumer<EventRecord> hook) {
    return cluster.withSerdes(new HookedSerdes(cluster, hook, event -> event));
  }

  public static Cluster afterReading(Cluster cluster, UnaryOperator<EventRecord> hook) {
    return cluster.withSerdes(new HookedSerdes(cluster, event -> {}, hook));
  }

  @Override
  public <T extends EventRecord> Serde<T> forType(Class<T> type) {
    Serde<T> serde = usual.serde(type);
    return Serdes.serdeFrom(
        (topic, event) -> {
          beforeWrite.accept(event);
          return serde.serializer().serialize(topic, event);
        },
        (topic, bytes) ->
            type.cast(afterRead.apply(serde.deserializer().deserialize(topic, bytes))));
  }
}
