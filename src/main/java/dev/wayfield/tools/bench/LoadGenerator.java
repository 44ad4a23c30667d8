package dev.wayfield.tools.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.wayfield.client.Cluster;
import dev.wayfield.events.NextStep;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.HdrHistogram.Histogram;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jspecify.annotations.Nullable;

/** Sends bursts of positions to one deployment. A burst ends when each has had its answer. */
final class LoadGenerator implements AutoCloseable {
  private static final long NANOS_PER_SECOND = SECONDS.toNanos(1);
  private static final Duration POLL = Duration.ofMillis(10);
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(90);

  /**
   * At the maximum rate, decoding every answer would take processor time from the system under
   * test.
   */
  private static final int CHECK_ONE_IN = 61;

  private final RoundRobinAgents agents;
  private final AnswerMatcher matcher;
  private final InFlightWindow window = new InFlightWindow();
  private final BooleanSupplier stopped;
  private final @Nullable Deserializer<NextStep> steps;
  private final PositionSender sender;
  private final Consumer<String, byte[]> answers;
  private volatile long answered;
  private volatile boolean sending;

  /**
   * @param bare whether the answers are only bytes, and not next steps
   * @param stopped ends a burst with a {@link CancellationException}
   */
  LoadGenerator(Cluster cluster, RoundRobinAgents agents, boolean bare, BooleanSupplier stopped) {
    this.agents = agents;
    this.stopped = stopped;
    matcher = new AnswerMatcher(agents);
    steps = bare ? null : cluster.serde(NextStep.class).deserializer();
    sender = new PositionSender(cluster, agents);
    answers =
        new KafkaConsumer<>(
            cluster.consumerSettings(), new StringDeserializer(), new ByteArrayDeserializer());
    String topic = cluster.topics().nextSteps();
    List<TopicPartition> partitions =
        answers.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList();
    answers.assign(partitions);
    answers.endOffsets(partitions).forEach(answers::seek);
  }

  /**
   * Sends at a fixed rate, regardless of the answers. Latency counts from when a position was due,
   * not from when it was sent, which avoids coordinated omission.
   */
  void atRate(int rate, Duration duration, Histogram latencyMicros) {
    long first = sender.count();
    long count = Math.max(1, rate * duration.toMillis() / 1000);
    double gapNanos = (double) NANOS_PER_SECOND / rate;
    long start = System.nanoTime();
    burst(
        () -> {
          for (long index = 0; index < count && sending; index++) {
            parkUntil(start + (long) (index * gapNanos));
            sender.sendNext();
          }
        },
        1,
        number -> {
          long due = start + (long) ((number - first) * gapNanos);
          latencyMicros.recordValue((System.nanoTime() - due) / 1000);
        });
  }

  /** Sends as fast as answers come. */
  void atMaxRate(Duration duration) {
    long end = System.nanoTime() + duration.toNanos();
    window.reopen(answered, System.nanoTime());
    burst(
        () -> {
          long now = System.nanoTime();
          do {
            if (sender.count() - answered < window.size(answered, now)) {
              sender.sendNext();
            } else {
              LockSupport.parkNanos(MILLISECONDS.toNanos(5));
            }
            now = System.nanoTime();
          } while (sending && now - end < 0);
        },
        CHECK_ONE_IN,
        number -> {});
  }

  long sent() {
    return sender.count();
  }

  AnswerMatcher matcher() {
    return matcher;
  }

  @Override
  public void close() {
    try (sender) {
      answers.close();
    }
  }

  private void burst(Runnable send, int checkOneIn, LongConsumer onAnswer) {
    sending = true;
    var sent = CompletableFuture.runAsync(send, task -> new Thread(task, "wayfield-load").start());
    try {
      long lastAnswerNanos = System.nanoTime();
      while (!sent.isDone() || answered < sender.count()) {
        if (stopped.getAsBoolean()) {
          throw new CancellationException();
        }
        long before = answered;
        onRecords(answers.poll(POLL), checkOneIn, onAnswer);
        long unanswered = sender.count() - answered;
        if (answered > before || unanswered == 0) {
          lastAnswerNanos = System.nanoTime();
        } else if (System.nanoTime() - lastAnswerNanos > ANSWER_TIMEOUT.toNanos()) {
          throw new CheckFailedException(
              "%d of %d positions have no answer, and none has come for %d s"
                  .formatted(unanswered, sender.count(), ANSWER_TIMEOUT.toSeconds()));
        }
      }
    } finally {
      sending = false;
      sent.join();
    }
  }

  private void onRecords(
      ConsumerRecords<String, byte[]> records, int checkOneIn, LongConsumer onAnswer) {
    long sent = sender.count();
    for (ConsumerRecord<String, byte[]> record : records) {
      int agent = record.key() == null ? -1 : agents.agent(record.key());
      if (agent >= 0) {
        long number = matcher.count(agent, sent);
        onAnswer.accept(number);
        if (steps != null && number % checkOneIn == 0) {
          matcher.check(agent, steps.deserialize(record.topic(), record.headers(), record.value()));
        }
      }
    }
    answered = matcher.answered();
  }

  private static void parkUntil(long nanoTime) {
    for (long left = nanoTime - System.nanoTime(); left > 0; left = nanoTime - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }
}
