package dev.wayfield.streams;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.ChaseTraffic;
import dev.wayfield.events.internal.Relayed;
import dev.wayfield.planner.intake.Intake;
import dev.wayfield.planner.intake.Screening;
import dev.wayfield.planner.journal.Limit;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Runs an intake on one partition of the positions and requests. A record that a client put in
 * another partition than its agent's goes through the relay topic first.
 */
final class IntakeProcessor extends Shell {
  static final String NAME = "intake";

  private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(1);

  /** Forgetting is never urgent, so it asks for a new input time only this often. */
  private static final long SWEEP_LAG_MS = 60_000;

  private final Intake intake;
  private final String relaySink;

  IntakeProcessor(Deployment deployment, ProcessorContext<Object, Object> context) {
    super(NAME, NAME, deployment, context);
    relaySink = sinkName(NAME, channels.relay);
    intake =
        new Intake(
            new LoggedStore(context.getStateStore(NAME)),
            deployment.partitioning(),
            partition(),
            deployment.limits().getInt(Limit.AGENTS),
            this::journal,
            new Intake.Peers(
                this::isElsewhere, traffic -> relay(traffic.getChase().getTarget(), traffic)));
    context.schedule(
        SWEEP_INTERVAL,
        PunctuationType.WALL_CLOCK_TIME,
        now -> intake.forgetIdle(inputTime(now - SWEEP_LAG_MS)));
  }

  /** Where Java's producer puts a record keyed by the agent, so that most need no relay. */
  static int partitionOf(String agent, int partitions) {
    return KeyPartitioner.javaDefault(agent, partitions);
  }

  @Override
  void process(Record<byte[], byte[]> record, RecordMetadata origin) {
    Object event = readEvent(record, origin.topic());
    if (event instanceof AgentPosition position) {
      long sent = record.timestamp() == ServiceTopology.NO_TIME ? now() : record.timestamp();
      AgentPosition timed = Screening.timed(position, sent);
      admit(record, Screening.fault(timed, now(), deployment.limits()), timed.getAgent(), timed);
    } else if (event instanceof RouteRequest request) {
      admit(record, Screening.fault(request, deployment.limits()), request.getAgent(), request);
    } else if (event instanceof ChaseTraffic traffic) {
      if (traffic.getPartition() < 0
          || traffic.getPartition() >= deployment.partitioning().count()) {
        deadLetter(record, "there is no planner " + traffic.getPartition());
      } else {
        take(record, traffic);
      }
    }
  }

  /** What is relayed is screened again, since a cluster with no ACLs lets anybody write there. */
  private @Nullable Object readEvent(Record<byte[], byte[]> record, String topic) {
    if (topic.equals(channels.positions.topic())) {
      return read(channels.positions, record);
    }
    if (topic.equals(channels.requests.topic())) {
      return read(channels.requests, record);
    }
    return readInternal(channels.relay, record).getBody();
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
      tally.count(Activity.Event.INTAKE_FAULT);
      deadLetter(record, failed.reason());
    }
  }

  private void take(Object event) {
    if (event instanceof AgentPosition position) {
      if (!intake.onPosition(position, now())) {
        tally.count(Activity.Event.STALE_POSITION);
      }
    } else if (event instanceof RouteRequest request) {
      intake.onRequest(request, now());
    } else {
      intake.onChase((ChaseTraffic) event, now());
    }
  }

  private boolean isElsewhere(String agent) {
    return partitionOf(agent, deployment.partitioning().count()) != partition();
  }

  private void relay(String agent, EventRecord event) {
    send(relaySink, agent, new Relayed(event));
  }
}
