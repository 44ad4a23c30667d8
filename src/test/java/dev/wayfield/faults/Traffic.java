package dev.wayfield.faults;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.internal.EventSender;
import dev.wayfield.client.internal.TopicReader;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.EventRecord;
import dev.wayfield.faults.Errand.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** A thread that sends the load whatever happens, and shows the judge all that is committed. */
final class Traffic implements AutoCloseable {
  final RequestSchemas schemas;

  private final Judge judge;
  private final Load load;
  private final EventSender sender;
  private final TopicReader reader;
  private final Thread thread = new Thread(this::run, "traffic");
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private volatile boolean sending = true;
  private volatile boolean closed;

  Traffic(Cluster cluster, Random random) {
    judge = new Judge(new Closures(Floor.random(random)));
    schemas = new RequestSchemas(cluster);
    Map<String, ?> patient = Map.of("max.block.ms", 600_000, "delivery.timeout.ms", 600_000);
    sender = EventClients.sender(cluster.withSettings(patient).withSerdes(schemas));
    reader = EventClients.outputReader(cluster, TopicReader.Start.BEGINNING);
    load = new Load(random, judge, this::send);
    send(judge.closures.definition());
    thread.start();
  }

  private void run() {
    try {
      for (long nextBeat = 0; !closed; ) {
        List<TopicReader.Received> received = reader.poll(Duration.ofMillis(50));
        synchronized (this) {
          received.forEach(each -> judge.hear(each.event()));
          long now = System.currentTimeMillis();
          // The map's status is committed together with its way to the planners.
          if (sending && now >= nextBeat && judge.closures.version() > 0) {
            load.beat();
            nextBeat = Math.max(now, nextBeat + Load.BEAT_MS);
          }
        }
      }
    } catch (RuntimeException | AssertionError e) {
      failure.compareAndSet(null, e);
    }
  }

  private void send(EventRecord event) {
    var unused = sender.send(event).whenComplete((place, e) -> failure.compareAndSet(null, e));
  }

  /** Puts a question to the judge, unless something has gone wrong. */
  synchronized <T> T ask(Function<Judge, T> question) {
    assertNothingWrong();
    return question.apply(judge);
  }

  void assertNothingWrong() {
    if (failure.get() != null) {
      throw new AssertionError(failure.get().getMessage(), failure.get());
    }
  }

  void stopSending() {
    sending = false;
  }

  synchronized String summary() {
    return "%,d one-off requests, %,d trips, %d chase, %,d positions, %,d timed closures; %,d answers"
        .formatted(
            judge.requests(Kind.ONE_OFF),
            judge.requests(Kind.TRIP),
            judge.requests(Kind.CHASE),
            load.positions(),
            judge.closures.expired(),
            judge.answers());
  }

  @Override
  public void close() throws InterruptedException {
    closed = true;
    sender.close();
    thread.join();
    reader.close();
  }
}
