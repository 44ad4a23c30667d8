package dev.wayfield.tools.web.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.tools.web.server.Refusals;
import dev.wayfield.tools.web.server.Reply;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** {@code POST /api/events}: sends one event, or a batch in its order. */
final class EventRoutes {
  /** Where an event was written. */
  record Receipt(String topic, int partition, long offset) {}

  /** Why one event of a batch has no status and no receipt. */
  record Failure(@Nullable String error, @JsonIgnore int status) {}

  /** One result for each event, and the first failure among them. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Results(@Nullable String error, List<Object> results) {}

  private static final Failure HELD_BACK =
      new Failure("Not sent, because an event before it failed.", 0);

  private final ClusterGateway cluster;
  private final Executor executor;

  EventRoutes(ClusterGateway cluster, Executor executor) {
    this.cluster = cluster;
    this.executor = executor;
  }

  CompletableFuture<Reply> post(Context request, String body) {
    List<EventRecord> batch = EventBatches.parse(body, request.contentType());
    if (batch == null) {
      return send(EventBatches.parseOne(body))
          .thenApply(
              result ->
                  result instanceof Receipt
                      ? Reply.json(HttpStatus.ACCEPTED.getCode(), result)
                      : Reply.ok(result));
    }
    List<Object> results = new ArrayList<>();
    CompletableFuture<Boolean> going = completedFuture(true);
    for (List<EventRecord> run : runs(batch)) {
      going =
          going.thenComposeAsync(
              goOn -> goOn ? sendAll(run, results) : completedFuture(false), executor);
    }
    return going.thenApply(unused -> reply(results, batch.size()));
  }

  /**
   * Cuts a batch after each run of map changes. Topics have no order between them, so what follows
   * a change is sent only when the change has its status.
   */
  private static List<List<EventRecord>> runs(List<EventRecord> batch) {
    List<List<EventRecord>> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= batch.size(); end++) {
      if (end == batch.size() || (hasStatus(batch.get(end - 1)) && !hasStatus(batch.get(end)))) {
        runs.add(batch.subList(start, end));
        start = end;
      }
    }
    return runs;
  }

  /** Adds the results of these events, and tells whether none failed. */
  private CompletableFuture<Boolean> sendAll(List<EventRecord> events, List<Object> results) {
    List<CompletableFuture<Object>> sent =
        events.stream().map(event -> send(event).exceptionally(EventRoutes::failure)).toList();
    return CompletableFuture.allOf(sent.toArray(CompletableFuture<?>[]::new))
        .thenApply(
            unused -> {
              List<Object> ofRun = sent.stream().map(CompletableFuture::join).toList();
              results.addAll(ofRun);
              return ofRun.stream().noneMatch(Failure.class::isInstance);
            });
  }

  private CompletableFuture<Object> send(EventRecord event) {
    return hasStatus(event)
        ? cluster.change((MapChange) event).thenApply(status -> status)
        : cluster
            .send(event)
            .thenApply(
                written -> new Receipt(written.topic(), written.partition(), written.offset()));
  }

  private static boolean hasStatus(EventRecord event) {
    return event instanceof MapChange change && change.getPart() == null;
  }

  private static Failure failure(Throwable cause) {
    HttpResponseException refusal = Refusals.of(cause);
    return new Failure(refusal.getMessage(), refusal.getStatus());
  }

  private static Reply reply(List<Object> results, int events) {
    results.addAll(Collections.nCopies(events - results.size(), HELD_BACK));
    for (int i = 0; i < events; i++) {
      if (results.get(i) instanceof Failure first) {
        return Reply.json(
            first.status, new Results("event " + (i + 1) + ": " + first.error, results));
      }
    }
    return Reply.ok(new Results(null, results));
  }
}
