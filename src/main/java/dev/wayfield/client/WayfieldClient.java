package dev.wayfield.client;

import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.AnswerKind;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.events.internal.RecordCopies;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.kafka.io.EventTopic;
import dev.wayfield.kafka.io.TopicReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Talks to a Wayfield service through its topics. One client serves any number of agents and
 * threads.
 *
 * <p>A request or query sees every map change that this client sent before it. A future fails if
 * its event could not be sent or became a dead letter, or if the client is closed; a route that
 * does not exist is an answer, with its status. While no service runs a future just waits, so bound
 * it with {@code orTimeout}. Futures complete on the client's reading thread, which must not be
 * made to wait for another.
 */
public final class WayfieldClient implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WayfieldClient.class);

  private final EventSender sender;
  private final TopicReader reader;
  private final @Nullable TopicAuthorizationException queriesDenied;
  private final AnswerDispatcher dispatcher = new AnswerDispatcher();
  private final Thread readingThread = new Thread(this::readAnswers, "wayfield-client");
  private final Map<String, OpenRequest> tripByAgent = new ConcurrentHashMap<>();
  private final String idPrefix = UUID.randomUUID().toString().substring(0, 13) + "-";
  private final AtomicLong idCount = new AtomicLong();
  private final AtomicReference<Throwable> firstSendFailure = new AtomicReference<>();

  /** The version that this client's last change gets, known once Kafka has it. */
  private volatile CompletableFuture<Long> lastChangeVersion =
      CompletableFuture.completedFuture(0L);

  private WayfieldClient(
      EventSender sender, TopicReader reader, @Nullable TopicAuthorizationException queriesDenied) {
    this.queriesDenied = queriesDenied;
    this.sender = sender;
    this.reader = reader;
  }

  /**
   * Finds the ends of the answer topics before it returns, so that it misses no answer.
   *
   * @throws ClusterUnavailableException if Kafka or the deployment's topics are not there
   */
  public static WayfieldClient connect(Cluster cluster) {
    String prefix = cluster.topics().prefix();
    var topics = new HashMap<>(EventTopic.outputs(prefix));
    TopicReader reader;
    TopicAuthorizationException queriesDenied = null;
    try {
      reader = readFromEnd(cluster, topics);
    } catch (TopicAuthorizationException e) {
      if (!e.unauthorizedTopics().equals(Set.of(cluster.topics().queryAnswers()))) {
        throw e;
      }
      // A program that sends no query needs no right to the answers of others.
      queriesDenied = e;
      topics.remove(cluster.topics().queryAnswers());
      reader = readFromEnd(cluster, topics);
    }
    try {
      var sender = new EventSender(cluster.producerSettings(), cluster::serde, prefix);
      var client = new WayfieldClient(sender, reader, queriesDenied);
      client.readingThread.setDaemon(true);
      client.readingThread.start();
      return client;
    } catch (RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  private static TopicReader readFromEnd(
      Cluster cluster, Map<String, Class<? extends EventRecord>> topics) {
    try {
      return new TopicReader(
          cluster.consumerSettings(), cluster::serde, topics, TopicReader.Start.END);
    } catch (KafkaUnavailableException e) {
      throw new ClusterUnavailableException("" + e.getMessage(), e);
    }
  }

  /** Creates or replaces a map. */
  public CompletableFuture<MapStatus> sendMap(String map, MapDefinition definition) {
    return sendChange(MapChange.newBuilder().setMap(map).setDefine(definition).build());
  }

  /** Sends a change of any size. A refusal is a status whose {@code accepted} is false. */
  public synchronized CompletableFuture<MapStatus> sendChange(MapChange change) {
    MapChange named = RecordCopies.shallowCopy(change, new MapChange());
    named.setId(Objects.requireNonNullElseGet(change.getId(), this::newId));
    AnswerDispatcher.OpenChange open = dispatcher.expect(named);
    lastChangeVersion =
        sendOrFail(named, open.status(), open.sent())
            .handle((metadata, failure) -> failure == null ? metadata.offset() + 1 : 0)
            .thenCombine(lastChangeVersion, Math::max);
    return open.status();
  }

  /** Says where an agent is now. It does not wait: see {@link #flush}. */
  public void sendPosition(String agent, String map, Place at) {
    sendPosition(Positions.of(agent, map, at, null, false));
  }

  /** Sends a position with its own time, or one that says that the agent is gone. */
  public void sendPosition(AgentPosition position) {
    sendAndForget(position);
  }

  /** Asks once for the whole way between two places. */
  public CompletableFuture<FullPath> route(String agent, String map, Place from, Place to) {
    return route(
        RouteRequest.newBuilder().setAgent(agent).setMap(map).setFrom(from).setTo(to).build());
  }

  /** Asks once for a whole route. The request's {@code follow} and {@code answer} are set here. */
  public CompletableFuture<FullPath> route(RouteRequest request) {
    return askOnce(request, AnswerKind.FULL_PATH, FullPath.class);
  }

  /** Asks once for the next step. The request's {@code follow} and {@code answer} are set here. */
  public CompletableFuture<NextStep> nextStep(RouteRequest request) {
    return askOnce(request, AnswerKind.NEXT_STEP, NextStep.class);
  }

  /** Asks for the cost from each source to each target. */
  public CompletableFuture<QueryAnswer> matrix(
      String map, List<Place> sources, List<Place> targets) {
    return query(Query.newBuilder().setMap(map).setSources(sources).setTargets(targets).build());
  }

  /** Asks for a cost matrix, or for all that lies within a cost. */
  public CompletableFuture<QueryAnswer> query(Query query) {
    if (queriesDenied != null) {
      return CompletableFuture.failedFuture(queriesDenied);
    }
    Query named = RecordCopies.shallowCopy(query, new Query());
    named.setId(Objects.requireNonNullElseGet(query.getId(), this::newId));
    named.setMinMapVersion(Math.max(query.getMinMapVersion(), lastChangeVersion.join()));
    AnswerDispatcher.OpenQuery open = dispatcher.expect(named);
    var unused = sendOrFail(named, open.answer(), open.sent());
    return open.answer();
  }

  /** Starts a trip, in place of the agent's earlier one. {@code follow} is set here. */
  public Trip follow(RouteRequest request, AnswerListener listener) {
    RouteRequest standing = prepare(request, request.getAnswer(), true);
    var open =
        new OpenRequest(standing, answer -> AnswerDispatcher.notifyListener(listener, answer));
    String agent = standing.getAgent();
    ask(open);
    tripByAgent.put(agent, open);
    var unused = open.ended().whenComplete((status, failure) -> tripByAgent.remove(agent, open));
    return new Trip() {
      @Override
      public String requestId() {
        return Objects.requireNonNull(standing.getId());
      }

      @Override
      public CompletableFuture<Status> ended() {
        return open.ended().copy();
      }

      @Override
      public void cancel() {
        if (tripByAgent.remove(agent, open)) {
          cancelTrip(agent);
        }
      }
    };
  }

  /**
   * Joins the fleet of a map, or takes up a membership again after a reboot. The robot must be
   * standing still.
   */
  public FleetMember join(String agent, String map, Place at, MemberListener listener) {
    return join(Positions.of(agent, map, at, null, false), listener);
  }

  /**
   * Joins with a position's {@code profile}, and as halted if it says so. The member sets the
   * times.
   */
  public FleetMember join(AgentPosition first, MemberListener listener) {
    Place at = first.getAt();
    if (first.getAgent().isBlank() || first.getMap() == null || at == null || first.getGone()) {
      throw new IllegalArgumentException(
          "A member needs a name, a map and a place, and cannot be gone.");
    }
    var member = new FleetMember(this, first, listener);
    dispatcher.add(member);
    try {
      if (first.getHalted()) {
        member.halt(at);
      } else {
        member.resume(at);
      }
    } catch (RuntimeException e) {
      forget(member);
      throw e;
    }
    return member;
  }

  void forget(FleetMember member) {
    dispatcher.remove(member);
  }

  /** Ends the agent's trip, whoever started it. */
  public void cancelTrip(String agent) {
    sendAndForget(RouteRequest.newBuilder().setAgent(agent).setCancel(true).build());
  }

  /** Gives the listener every answer of the deployment from now on, whoever asked for it. */
  public void addListener(AnswerListener listener) {
    dispatcher.listeners().add(listener);
  }

  /** Undoes {@link #addListener}. An answer that is just being delivered may still reach it. */
  public void removeListener(AnswerListener listener) {
    dispatcher.listeners().remove(listener);
  }

  /**
   * Waits until Kafka has all that was sent.
   *
   * @throws KafkaException if a position or a cancel was lost since the last flush
   */
  public void flush() {
    sender.flush();
    Throwable failure = firstSendFailure.getAndSet(null);
    if (failure != null) {
      throw new KafkaException("An event could not be sent: " + failure.getMessage(), failure);
    }
  }

  /** Sends what is buffered and fails the open futures. Trips live on in the service. */
  @Override
  public void close() {
    sender.close();
    reader.wakeUp();
    if (!Thread.currentThread().equals(readingThread)) {
      try {
        readingThread.join();
      } catch (InterruptedException e) {
        throw new InterruptException(e);
      }
    }
  }

  private <T> CompletableFuture<T> askOnce(RouteRequest request, AnswerKind kind, Class<T> type) {
    var answer = new CompletableFuture<T>();
    var open =
        new OpenRequest(prepare(request, kind, false), only -> answer.complete(type.cast(only)));
    propagateFailure(open.ended(), answer);
    // Forget the request if the caller cancels its future, or lets it time out.
    propagateFailure(answer, open.ended());
    ask(open);
    return answer;
  }

  private RouteRequest prepare(RouteRequest request, AnswerKind kind, boolean follow) {
    if (request.getCancel()) {
      throw new IllegalArgumentException("A cancel gets no answer of its own; call cancelTrip.");
    }
    return RouteRequest.newBuilder(request)
        .setId(Objects.requireNonNullElseGet(request.getId(), this::newId))
        .setAnswer(kind)
        .setFollow(follow)
        .setMinMapVersion(Math.max(request.getMinMapVersion(), lastChangeVersion.join()))
        .build();
  }

  private void ask(OpenRequest open) {
    if (open.request().getAgent().isBlank()) {
      throw new IllegalArgumentException("A request that names no agent gets no answer.");
    }
    dispatcher.expect(open);
    var unused = sendOrFail(open.request(), open.ended(), open.sent());
  }

  private CompletableFuture<RecordMetadata> sendOrFail(
      EventRecord event, CompletableFuture<?> answer, SentRecord record) {
    CompletableFuture<RecordMetadata> sent;
    try {
      sent = sender.send(event);
    } catch (RuntimeException e) {
      sent = CompletableFuture.failedFuture(e);
    }
    // Failing the answer runs the caller's code, which must not run on the producer's thread.
    var unused =
        sent.thenAccept(record::onAcknowledged)
            .exceptionallyAsync(
                failure -> {
                  // Unwrap the CompletionException that the previous stage added.
                  answer.completeExceptionally(
                      Objects.requireNonNullElse(failure.getCause(), failure));
                  return null;
                });
    return sent;
  }

  private void sendAndForget(EventRecord event) {
    var unused =
        sender
            .send(event)
            .whenComplete(
                (metadata, failure) -> {
                  if (failure != null && firstSendFailure.compareAndSet(null, failure)) {
                    LOG.warn("An event could not be sent: {}", failure.getMessage());
                  }
                });
  }

  private static void propagateFailure(CompletableFuture<?> from, CompletableFuture<?> to) {
    var unused =
        from.whenComplete(
            (value, failure) -> {
              if (failure != null) {
                to.completeExceptionally(failure);
              }
            });
  }

  private String newId() {
    return idPrefix + idCount.incrementAndGet();
  }

  private void readAnswers() {
    RuntimeException reason = new IllegalStateException("The client is closed.");
    try (reader) {
      while (true) {
        reader
            .poll(Duration.ofSeconds(1), record -> dispatcher.wants(record.key()))
            .forEach(received -> dispatcher.dispatch(received.event()));
      }
    } catch (WakeupException closed) {
      LOG.debug("The client was closed");
    } catch (RuntimeException e) {
      LOG.error("The client can no longer read answers", e);
      reason = e;
    } finally {
      dispatcher.stop(reason);
    }
  }
}
