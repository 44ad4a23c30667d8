package dev.wayfield.tools.web.api;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.kafka.Closeables;
import dev.wayfield.kafka.io.EventSender;
import dev.wayfield.tools.web.server.Refusals;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.GatewayTimeoutResponse;
import io.javalin.http.HttpResponseException;
import io.javalin.http.ServiceUnavailableResponse;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Sends events and waits for their answers, and never blocks its caller. Kafka's clients block
 * while they connect and while the brokers or the registry are away, so one thread makes all calls
 * to them, in order. Every future fails with an {@link HttpResponseException} or not at all.
 */
final class ClusterGateway implements AutoCloseable {
  /** Longer than a request may wait in the service, so that its EXPIRED gets through. */
  private static final int WAIT_SECONDS = 40;

  private static final int STOP_SECONDS = 5;

  private final Cluster cluster;
  private final ExecutorService sending =
      Executors.newSingleThreadExecutor(
          BasicThreadFactory.builder().namingPattern("wayfield-http-sender").daemon(true).build());
  private final Set<PendingCall<?>> waiting = ConcurrentHashMap.newKeySet();

  /** The version of the last change that was accepted through here. */
  private final AtomicLong mapVersion = new AtomicLong();

  // Only the sending thread uses these.
  private @Nullable WayfieldClient client;
  private @Nullable EventSender sender;

  ClusterGateway(Cluster cluster) {
    this.cluster = cluster;
  }

  CompletableFuture<MapStatus> change(MapChange change) {
    return withClient(client -> client.sendChange(change))
        .thenApply(
            status -> {
              mapVersion.accumulateAndGet(status.getVersion(), Math::max);
              return status;
            });
  }

  CompletableFuture<FullPath> route(RouteRequest request) {
    seeChanges(request);
    String id = request.getId();
    request.setId(unique(id));
    return withClient(client -> client.route(request))
        .thenApply(
            path -> {
              path.setRequest(id == null ? path.getRequest() : id);
              return path;
            });
  }

  CompletableFuture<QueryAnswer> query(Query query) {
    seeChanges(query);
    String id = query.getId();
    query.setId(unique(id));
    return withClient(client -> client.query(query))
        .thenApply(
            answer -> {
              answer.setRequest(id == null ? answer.getRequest() : id);
              return answer;
            });
  }

  /**
   * An answer is matched by its id, which a trip or a caller of another server may share. So it is
   * made unique on the topics. One that is missing or too long is left to the client and the
   * service.
   */
  private static @Nullable String unique(@Nullable String id) {
    if (id == null || Limits.isTooLong(id)) {
      return id;
    }
    String suffix = "/" + UUID.randomUUID();
    return StringUtils.truncate(id, Limits.MAX_NAME_LENGTH - suffix.length()) + suffix;
  }

  /** Completes once Kafka has the event. */
  CompletableFuture<RecordMetadata> send(EventRecord event) {
    seeChanges(event);
    return submit(() -> sender().send(event));
  }

  /** Has a request or a query wait for the changes that were accepted before it. */
  private void seeChanges(EventRecord event) {
    if (event instanceof RouteRequest request && !request.getCancel()) {
      request.setMinMapVersion(Math.max(request.getMinMapVersion(), mapVersion.get()));
    } else if (event instanceof Query query) {
      query.setMinMapVersion(Math.max(query.getMinMapVersion(), mapVersion.get()));
    }
  }

  private <T> CompletableFuture<T> withClient(Function<WayfieldClient, CompletableFuture<T>> call) {
    return submit(
        () -> {
          WayfieldClient connected = client();
          try {
            return call.apply(connected);
          } catch (IllegalStateException noLongerReads) {
            // A client stops for good when, say, Kafka refuses its login once. It has sent nothing.
            client = null;
            connected.close();
            return call.apply(client());
          }
        });
  }

  private <T> CompletableFuture<T> submit(Supplier<CompletableFuture<T>> call) {
    var pending = new PendingCall<>(call);
    waiting.add(pending);
    try {
      sending.execute(pending::start);
    } catch (RejectedExecutionException closed) {
      pending.result.completeExceptionally(Refusals.stopping());
    }
    return pending
        .result
        .orTimeout(WAIT_SECONDS, TimeUnit.SECONDS)
        .whenComplete(
            (value, failure) -> {
              waiting.remove(pending);
              pending.abandon();
            })
        .exceptionallyCompose(failure -> CompletableFuture.failedFuture(refusal(failure)));
  }

  private static HttpResponseException refusal(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return refusal(failure.getCause());
    }
    if (failure instanceof HttpResponseException refusal) {
      return refusal;
    }
    if (failure instanceof TimeoutException) {
      return new GatewayTimeoutResponse(
          "No answer came in "
              + WAIT_SECONDS
              + " s; is the service running? The event may still take effect.");
    }
    if (failure instanceof RecordTooLargeException || failure instanceof IllegalArgumentException) {
      return new BadRequestResponse("The event cannot be sent: " + failure.getMessage());
    }
    return new ServiceUnavailableResponse("The event was not sent: " + failure.getMessage());
  }

  private WayfieldClient client() {
    if (client == null) {
      client = WayfieldClient.connect(cluster);
    }
    return client;
  }

  private EventSender sender() {
    if (sender == null) {
      sender = EventClients.sender(cluster);
    }
    return sender;
  }

  /** Fails the calls that wait. What Kafka's clients have buffered is still sent. */
  @Override
  public void close() {
    if (sending.isShutdown()) {
      return;
    }
    sending.execute(this::disconnect);
    sending.shutdown();
    var stopping =
        new ServiceUnavailableResponse("The server is stopping. The event may still take effect.");
    waiting.forEach(call -> call.result.completeExceptionally(stopping));
    try {
      if (!sending.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS)) {
        sending.shutdownNow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void disconnect() {
    if (client != null) {
      Closeables.closeQuietly(client, "the web server's client");
    }
    if (sender != null) {
      Closeables.closeQuietly(sender, "the web server's producer");
    }
  }

  private static final class PendingCall<T> {
    final CompletableFuture<T> result = new CompletableFuture<>();
    private volatile @Nullable Supplier<CompletableFuture<T>> call;
    private volatile @Nullable CompletableFuture<T> answer;

    PendingCall(Supplier<CompletableFuture<T>> call) {
      this.call = call;
    }

    void start() {
      Supplier<CompletableFuture<T>> wanted = call;
      if (wanted == null) {
        return;
      }
      try {
        CompletableFuture<T> started = wanted.get();
        answer = started;
        var unused =
            started.whenComplete(
                (value, failure) -> {
                  if (failure == null) {
                    result.complete(value);
                  } else {
                    result.completeExceptionally(failure);
                  }
                });
      } catch (RuntimeException | OutOfMemoryError e) {
        result.completeExceptionally(e);
      }
      if (result.isDone()) {
        abandon();
      }
    }

    /** A call that is still in the queue is never sent, and the client forgets one that was. */
    void abandon() {
      call = null;
      CompletableFuture<T> started = answer;
      if (started != null) {
        started.cancel(false);
      }
    }
  }
}
