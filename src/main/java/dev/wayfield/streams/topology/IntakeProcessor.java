package dev.wayfield.streams.topology;

import dev.wayfield.engine.intake.InputValidator;
import dev.wayfield.engine.intake.Intake;
import dev.wayfield.engine.limits.Limit;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.ChaseTraffic;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.streams.metrics.InstanceCounters;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Runs an intake on one partition of the positions, requests and queries. A record that a client
 * put in another partition than its agent's goes through the relay topic first.
 */
public final class IntakeProcessor extends AbstractProcessor {
  public static final String NAME = "intake";

  private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(1);

  /** Idle agents can be dropped late, so the input time may lag by this much. */
  private static final long SWEEP_LAG_MS = 60_000;

  private final Intake intake;
  private final String relaySink;

  IntakeProcessor(InstanceContext instance, ProcessorContext<Object, Object> context) {
    super(NAME, NAME, instance, context);
    relaySink = sinkName(NAME, serdes.relay);
    intake =
        new Intake(
            new LoggedStore(context.getStateStore(NAME)),
            instance.partitioning(),
            partition(),
            instance.limits().getInt(Limit.AGENTS),
            this::journal,
            new Intake.Peers(
                this::isElsewhere, traffic -> relay(traffic.getChase().getTarget(), traffic)));
    context.schedule(
        SWEEP_INTERVAL,
        PunctuationType.WALL_CLOCK_TIME,
        now -> intake.forgetIdle(inputTime(now - SWEEP_LAG_MS)));
  }

  /** Where Java's producer puts a record keyed by the agent, so that most need no relay. */
  public static int partitionOf(String agent, int partitions) {
    return KeyPartitioner.javaDefault(agent, partitions);
  }

  @Override
  void process(Record<byte[], byte[]> record, RecordMetadata origin) {
    Object event = readEvent(record, origin.topic());
    if (event instanceof AgentPosition position) {
      long sent = record.timestamp() == ServiceTopology.NO_TIME ? now() : record.timestamp();
      AgentPosition timed = InputValidator.timed(position, sent);
      admit(record, InputValidator.fault(timed, now(), instance.limits()), timed.getAgent(), timed);
    } else if (event instanceof RouteRequest request) {
      admit(record, InputValidator.fault(request, instance.limits()), request.getAgent(), request);
    } else if (event instanceof Query query) {
      InputValidator.fault(query, instance.limits())
          .ifPresentOrElse(fault -> deadLetter(record, fault), () -> take(record, query));
    } else if (event instanceof ChaseTraffic traffic) {
      if (traffic.getPartition() < 0 || traffic.getPartition() >= instance.partitioning().count()) {
        deadLetter(record, "there is no planner " + traffic.getPartition());
      } else {
        take(record, traffic);
      }
    }
  }

  /** Relayed events are validated again, since anybody can write to a cluster with no ACLs. */
  private @Nullable Object readEvent(Record<byte[], byte[]> record, String topic) {
    if (topic.equals(serdes.positions.topic())) {
      return read(serdes.positions, record);
    }
    if (topic.equals(serdes.requests.topic())) {
      return read(serdes.requests, record);
    }
    if (topic.equals(serdes.queries.topic())) {
      return read(serdes.queries, record);
    }
    return readInternal(serdes.relay, record).getBody();
  }

  private void admit(
      Record<byte[], byte[]> record, Optional<String> fault, String agent, EventRecord event) {
    if (fault.isPresent()) {
      deadLetter(record, fault.get());
    } else if (isElsewhere(agent)) {
      relay(agent, event);
    } else {
      take(record, event);
    }
  }

  private void take(Record<byte[], byte[]> record, Object event) {
    try {
      take(event);
    } catch (Intake.Failed failed) {
      counts.count(InstanceCounters.Event.INTAKE_FAULT);
      deadLetter(record, failed.reason());
    }
  }

  private void take(Object event) {
    if (event instanceof AgentPosition position) {
      if (!intake.onPosition(position, now())) {
        counts.count(InstanceCounters.Event.STALE_POSITION);
      }
    } else if (event instanceof RouteRequest request) {
      intake.onRequest(request, now());
    } else if (event instanceof Query query) {
      intake.onQuery(query, now());
    } else {
      intake.onChase((ChaseTraffic) event, now());
    }
  }

  private boolean isElsewhere(String agent) {
    return partitionOf(agent, instance.partitioning().count()) != partition();
  }

  private void relay(String agent, EventRecord event) {
    send(relaySink, agent, new Relayed(event));
  }
}
