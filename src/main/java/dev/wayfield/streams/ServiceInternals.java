package dev.wayfield.streams;

import dev.wayfield.engine.Planner;
import dev.wayfield.streams.metrics.ServiceMetrics;
import dev.wayfield.streams.topology.PlannerProcessor;
import dev.wayfield.streams.topology.PlannerStore;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Consumer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.query.StateQueryRequest;

/** What the commands and tests need of a running service, beyond its public methods. Internal. */
public final class ServiceInternals {
  private ServiceInternals() {}

  /**
   * Calls {@code reader} with each planner of this instance, or with none during a rebalance. The
   * planner waits meanwhile, so the reader should copy what it needs, and keep nothing else. It may
   * see uncommitted state.
   */
  public static void forEachPlanner(WayfieldService service, Consumer<Planner> reader) {
    KafkaStreams streams = service.streams();
    if (streams.state() != KafkaStreams.State.RUNNING) {
      return;
    }
    try {
      streams.query(
          StateQueryRequest.inStore(PlannerProcessor.NAME)
              .withQuery(new PlannerStore.Visit(reader)));
    } catch (InvalidStateStoreException stoppedMeanwhile) {
      // A stopped instance has no planners to show.
    }
  }

  public static void bindMetrics(WayfieldService service, MeterRegistry registry) {
    ServiceMetrics.bind(registry, service.counters(), service.healthMonitor(), service::isReady);
  }

  public static KafkaStreams kafkaStreams(WayfieldService service) {
    return service.streams();
  }
}
