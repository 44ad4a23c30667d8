package dev.wayfield.faults;

import dev.wayfield.client.Cluster;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.faults.SentRequest.Kind;
import dev.wayfield.kafka.io.EventTopic;
import dev.wayfield.kafka.io.TopicReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A thread that sends the load through every fault, and checks all that the service commits. */
final class LoadThread implements AutoCloseable {
  final InputProducer producer;

  private final Cluster cluster;
  private final AnswerChecker checker;
  private final LoadScript load;
  private final List<TopicReader> readers = new CopyOnWriteArrayList<>();
  private final Thread thread = new Thread(this::run, "traffic");
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private boolean sending;
  private volatile boolean closed;

  /**
   * Starts reading. Nothing is sent until {@link #setSending}.
   *
   * @param releasedSchemas if given, the clients are those of that release until {@link
   *     #upgradeClients}
   */
  LoadThread(Cluster cluster, Random random, int parkedTrips, @Nullable Path releasedSchemas) {
    this.cluster = cluster;
    checker =
        new AnswerChecker(
            new DoorClosures(RoomsMap.random(random)),
            new ParkedFleet(parkedTrips),
            new FleetLoad(new Random(random.nextLong()), System::currentTimeMillis));
    producer = new InputProducer(cluster, e -> failure.compareAndSet(null, e));
    load = new LoadScript(random, checker, producer::send);
    Map<String, Class<? extends EventRecord>> outputs =
        new HashMap<>(EventTopic.outputs(cluster.topics().prefix()));
    if (releasedSchemas == null) {
      load.addFleetAndQueries();
    } else {
      producer.useSchemas(releasedSchemas);
      outputs.remove(cluster.topics().queryAnswers());
    }
    read(outputs);
    thread.start();
  }

  /** From now on the load has today's schemas, a fleet and queries. */
  synchronized void upgradeClients() {
    producer.useSchemas(null);
    read(Map.of(cluster.topics().queryAnswers(), QueryAnswer.class));
    load.addFleetAndQueries();
  }

  private void read(Map<String, Class<? extends EventRecord>> topics) {
    readers.add(EventClients.reader(cluster, topics, TopicReader.Start.BEGINNING));
  }

  private void run() {
    try {
      for (long nextBeat = 0; !closed; ) {
        List<TopicReader.Received> received = new ArrayList<>();
        readers.forEach(reader -> received.addAll(reader.poll(Duration.ofMillis(50))));
        synchronized (this) {
          received.forEach(each -> checker.check(each.event()));
          long now = System.currentTimeMillis();
          if (sending && now >= nextBeat) {
            load.beat();
            nextBeat = Math.max(now, nextBeat + LoadScript.BEAT_MS);
          }
        }
      }
    } catch (RuntimeException | AssertionError e) {
      failure.compareAndSet(null, e);
    }
  }

  /** Reads the checker's state between two beats, unless something has gone wrong. */
  synchronized <T> T query(Function<AnswerChecker, T> question) {
    assertNothingWrong();
    return question.apply(checker);
  }

  synchronized <T> T queryLoad(Function<LoadScript, T> question) {
    return question.apply(load);
  }

  /** Changes the load, or adds to it, between two beats. */
  synchronized void withLoad(Consumer<LoadScript> action) {
    action.accept(load);
  }

  void assertNothingWrong() {
    if (failure.get() != null) {
      throw new AssertionError(failure.get().getMessage(), failure.get());
    }
  }

  synchronized void setSending(boolean on) {
    sending = on;
  }

  synchronized String summary() {
    return "%,d one-off requests, %,d trips, %d chase, %,d positions, %,d queries (%,d expired), %,d timed closures, %,d parked trips; %,d answers and %,d grants"
        .formatted(
            checker.requests(Kind.ONE_OFF),
            checker.requests(Kind.TRIP),
            checker.requests(Kind.CHASE),
            load.positions(),
            checker.queries.count(),
            checker.queries.expired(),
            checker.closures.expired(),
            checker.parked.size(),
            checker.answers(),
            checker.grants());
  }

  @Override
  public void close() throws InterruptedException {
    closed = true;
    producer.close();
    thread.join();
    readers.forEach(TopicReader::close);
  }
}
