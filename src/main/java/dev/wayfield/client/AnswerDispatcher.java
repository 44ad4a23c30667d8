package dev.wayfield.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes each answer to its future or listener. It never calls user code under its lock. */
final class AnswerDispatcher {
  private static final Logger LOG = LoggerFactory.getLogger(AnswerDispatcher.class);

  record OpenChange(@Nullable String id, CompletableFuture<MapStatus> status, SentRecord sent) {}

  record OpenQuery(CompletableFuture<QueryAnswer> answer, SentRecord sent) {}

  private final Map<String, Map<String, OpenRequest>> requestsByAgent = new HashMap<>();
  private final Map<String, List<OpenChange>> changesByMap = new HashMap<>();
  private final Map<String, OpenQuery> queriesById = new HashMap<>();
  private final Map<String, FleetMember> members = new HashMap<>();
  private final List<AnswerListener> listeners = new CopyOnWriteArrayList<>();
  private @Nullable RuntimeException stopCause;

  List<AnswerListener> listeners() {
    return listeners;
  }

  synchronized void expect(OpenRequest open) {
    checkRunning();
    String agent = open.request().getAgent();
    String id = Objects.requireNonNull(open.request().getId());
    if (requestsByAgent.computeIfAbsent(agent, key -> new HashMap<>()).putIfAbsent(id, open)
        != null) {
      throw new IllegalArgumentException(
          "Agent %s has an open request with the id %s, so their answers could not be told apart."
              .formatted(agent, id));
    }
    var unused = open.ended().whenComplete((status, failure) -> forget(agent, id));
  }

  synchronized OpenChange expect(MapChange change) {
    checkRunning();
    var future = new CompletableFuture<MapStatus>();
    var open = new OpenChange(change.getId(), future, new SentRecord("change", future));
    changesByMap.computeIfAbsent(change.getMap(), key -> new ArrayList<>()).add(open);
    var unused = open.status().whenComplete((status, failure) -> forget(change.getMap(), open));
    return open;
  }

  synchronized OpenQuery expect(Query query) {
    checkRunning();
    String id = Objects.requireNonNull(query.getId());
    var future = new CompletableFuture<QueryAnswer>();
    var open = new OpenQuery(future, new SentRecord("query", future));
    if (queriesById.putIfAbsent(id, open) != null) {
      throw new IllegalArgumentException(
          "A query with the id %s is open, so their answers could not be told apart."
              .formatted(id));
    }
    var unused = future.whenComplete((answer, failure) -> forgetQuery(id));
    return open;
  }

  private synchronized void forgetQuery(String id) {
    queriesById.remove(id);
  }

  private synchronized @Nullable OpenQuery query(@Nullable String id) {
    return queriesById.get(id);
  }

  synchronized void add(FleetMember member) {
    checkRunning();
    if (members.putIfAbsent(member.agent(), member) != null) {
      throw new IllegalArgumentException("Agent " + member.agent() + " is a member already.");
    }
  }

  synchronized void remove(FleetMember member) {
    members.remove(member.agent(), member);
  }

  private synchronized @Nullable FleetMember member(String agent) {
    return members.get(agent);
  }

  private synchronized void forget(String agent, String id) {
    requestsByAgent.computeIfPresent(
        agent, (key, open) -> open.remove(id) != null && open.isEmpty() ? null : open);
  }

  private synchronized void forget(String map, OpenChange change) {
    changesByMap.computeIfPresent(
        map, (key, open) -> open.remove(change) && open.isEmpty() ? null : open);
  }

  /** Whether anybody may be waiting for a record with this key: an agent, a map or a query's id. */
  synchronized boolean wants(@Nullable String key) {
    return !listeners.isEmpty()
        || requestsByAgent.containsKey(key)
        || members.containsKey(key)
        || queriesById.containsKey(key)
        || changesByMap.containsKey(key);
  }

  void dispatch(EventRecord answer) {
    listeners.forEach(listener -> notifyListener(listener, answer));
    if (answer instanceof NextStep step) {
      // A grant goes by its agent alone. It may be for another client's trip, or for none.
      FleetMember member = member(step.getAgent());
      if (member != null) {
        member.deliver(step);
      }
      OpenRequest open = request(step.getAgent(), step.getRequest());
      if (open != null) {
        open.deliver(step);
      }
    } else if (answer instanceof FullPath path) {
      OpenRequest open = request(path.getAgent(), path.getRequest());
      if (open != null) {
        open.deliver(path);
      }
    } else if (answer instanceof QueryAnswer result) {
      OpenQuery open = query(result.getRequest());
      if (open != null) {
        open.answer().complete(result);
      }
    } else if (answer instanceof MapStatus status) {
      OpenChange open = oldestChange(status.getMap(), status.getChange());
      if (open != null) {
        open.status().complete(status);
      }
    } else if (answer instanceof DeadLetter letter && letter.getKey() != null) {
      String key = UTF_8.decode(letter.getKey().duplicate()).toString();
      sentWithKey(key).forEach(sent -> sent.onDeadLetter(letter));
      FleetMember member = member(key);
      if (member != null) {
        member.deliver(letter);
      }
    }
  }

  private synchronized List<SentRecord> sentWithKey(String key) {
    return Stream.of(
            requestsByAgent.getOrDefault(key, Map.of()).values().stream().map(OpenRequest::sent),
            changesByMap.getOrDefault(key, List.of()).stream().map(OpenChange::sent),
            Stream.ofNullable(queriesById.get(key)).map(OpenQuery::sent))
        .flatMap(sent -> sent)
        .toList();
  }

  private synchronized @Nullable OpenRequest request(String agent, @Nullable String id) {
    Map<String, OpenRequest> open = requestsByAgent.get(agent);
    return open == null ? null : open.get(id);
  }

  /** Statuses come in the order of their changes, so an id may be used again at once. */
  private synchronized @Nullable OpenChange oldestChange(String map, @Nullable String id) {
    return changesByMap.getOrDefault(map, List.of()).stream()
        .filter(open -> Objects.equals(open.id(), id))
        .findFirst()
        .orElse(null);
  }

  static void notifyListener(AnswerListener listener, EventRecord answer) {
    try {
      if (answer instanceof NextStep step) {
        listener.onNextStep(step);
      } else if (answer instanceof FullPath path) {
        listener.onFullPath(path);
      } else if (answer instanceof QueryAnswer result) {
        listener.onQueryAnswer(result);
      } else if (answer instanceof MapStatus status) {
        listener.onMapStatus(status);
      } else if (answer instanceof DeadLetter letter) {
        listener.onDeadLetter(letter);
      }
    } catch (RuntimeException e) {
      LOG.error("A listener failed on a {}", answer.getSchema().getName(), e);
    }
  }

  /** Fails all that is open, and refuses anything new. */
  void stop(RuntimeException reason) {
    List<CompletableFuture<?>> open = new ArrayList<>();
    synchronized (this) {
      stopCause = reason;
      requestsByAgent.values().forEach(byId -> byId.values().forEach(r -> open.add(r.ended())));
      changesByMap.values().forEach(changes -> changes.forEach(c -> open.add(c.status())));
      queriesById.values().forEach(query -> open.add(query.answer()));
    }
    open.forEach(future -> future.completeExceptionally(reason));
  }

  private void checkRunning() {
    if (stopCause != null) {
      throw new IllegalStateException("The client no longer reads answers.", stopCause);
    }
  }
}
