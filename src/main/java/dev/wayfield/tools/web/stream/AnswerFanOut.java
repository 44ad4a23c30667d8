package dev.wayfield.tools.web.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.HttpResponseException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Hands each record to the streams that want it, exactly once and in its partition's order.
 *
 * <p>The {@link HeadReader} reads every partition once for all streams. A stream that has no room
 * for a record, or that starts in the past, is <em>behind</em> in that slot, and the head passes it
 * by. The {@link CatchUpReader} serves it there until it has reached the head again. So in each
 * slot one reader at a time moves a stream on. Nothing blocks under this object's lock.
 */
final class AnswerFanOut {
  /** Turns a record into an event. It may wait for the schema registry. */
  interface Decoder {
    byte[] decode(AnswerTopic topic, ConsumerRecord<String, byte[]> record);
  }

  private static final String TAG_HEADER = "tag";

  /** How often the streams that are behind are looked at, while none has room. */
  private static final long ROOM_CHECK_MS = 20;

  private final AnswerPartitions partitions;

  /** By slot, the next offset that the head reader will hand over. */
  private final long[] head;

  private final Set<Subscription> all = new HashSet<>();
  private final Map<String, Set<Subscription>> byAgent = new HashMap<>();
  private final Map<String, Set<Subscription>> byTag = new HashMap<>();

  /** In the order of their turns. */
  private final Set<Subscription> behind = new LinkedHashSet<>();

  private final Set<Subscription> unflushed = new HashSet<>();
  private @Nullable HttpResponseException endedBy;

  AnswerFanOut(AnswerPartitions partitions, long[] head) {
    this.partitions = partitions;
    this.head = head.clone();
  }

  /** Starts a stream, whose first event gives its position. */
  synchronized void add(Subscription subscription) {
    for (int slot = 0; slot < head.length; slot++) {
      if (subscription.next[slot] < head[slot]
          && subscription.filter.topics().contains(partitions.topic(slot))) {
        fallBehind(subscription, slot, subscription.next[slot]);
      }
    }
    all.add(subscription);
    subscription
        .filter
        .agents()
        .forEach(
            agent -> byAgent.computeIfAbsent(agent, unused -> new HashSet<>()).add(subscription));
    subscription
        .filter
        .tags()
        .forEach(tag -> byTag.computeIfAbsent(tag, unused -> new HashSet<>()).add(subscription));
    subscription.stream.sendCursor(cursor(subscription));
    if (endedBy != null) {
      fail(subscription, endedBy);
    }
  }

  synchronized void remove(Subscription subscription) {
    all.remove(subscription);
    behind.remove(subscription);
    subscription.filter.agents().forEach(agent -> unlist(byAgent, agent, subscription));
    subscription.filter.tags().forEach(tag -> unlist(byTag, tag, subscription));
  }

  synchronized boolean isEmpty() {
    return all.isEmpty();
  }

  synchronized boolean hasEnded() {
    return endedBy != null;
  }

  /** Ends all streams, now and later. */
  synchronized void end(HttpResponseException reason) {
    endedBy = reason;
    List.copyOf(all).forEach(subscription -> fail(subscription, reason));
  }

  /** Keeps quiet streams' positions within the retention, and finds the callers that have gone. */
  synchronized void sendCursors() {
    for (Subscription subscription : all) {
      if (subscription.stream.hasRoom()) {
        subscription.stream.sendCursor(cursor(subscription));
      }
    }
  }

  /** Takes the head's next records of a slot, and the offset after them. */
  void onHead(int slot, List<ConsumerRecord<String, byte[]>> records, long end, Decoder decoder) {
    for (ConsumerRecord<String, byte[]> record : records) {
      // The head moves in one step with the look at who wants the record, since a stream can join
      // at any time.
      if (!passHead(slot, record, null)) {
        passHead(slot, record, decoder.decode(partitions.topic(slot), record));
      }
    }
    synchronized (this) {
      head[slot] = Math.max(head[slot], end);
      flush();
    }
  }

  /** Returns false, and does nothing, if someone wants the record and it has not been decoded. */
  private synchronized boolean passHead(
      int slot, ConsumerRecord<String, byte[]> record, byte @Nullable [] event) {
    List<Subscription> takers =
        takers(slot, record, subscription -> !subscription.behind.get(slot));
    if (event != null) {
      for (Subscription subscription : takers) {
        if (!offer(subscription, slot, record, event)) {
          fallBehind(subscription, slot, record.offset());
        }
      }
    } else if (!takers.isEmpty()) {
      return false;
    }
    head[slot] = record.offset() + 1;
    return true;
  }

  /** Waits for a stream that is behind and has room. They take turns. */
  synchronized Subscription awaitTurn() throws InterruptedException {
    while (true) {
      for (Subscription subscription : behind) {
        if (subscription.stream.hasRoom()) {
          behind.remove(subscription);
          behind.add(subscription);
          return subscription;
        }
      }
      wait(behind.isEmpty() ? 0 : ROOM_CHECK_MS);
    }
  }

  /** By slot, where a stream needs records from. It is empty if the stream can take none now. */
  synchronized Map<Integer, Long> needsOf(Subscription subscription) {
    if (!behind.contains(subscription) || !subscription.stream.hasRoom()) {
      return Map.of();
    }
    return subscription.behind.stream()
        .boxed()
        .collect(Collectors.toMap(slot -> slot, slot -> subscription.next[slot]));
  }

  /**
   * Takes all records of a slot from {@code start} to {@code end}, for every stream that has
   * stopped in that stretch.
   */
  void onBacklog(
      int slot,
      long start,
      List<ConsumerRecord<String, byte[]>> records,
      long end,
      Decoder decoder) {
    Set<Subscription> served = stoppedIn(slot, start, end);
    for (ConsumerRecord<String, byte[]> record : records) {
      List<Subscription> takers = takers(slot, record, served::contains);
      if (!takers.isEmpty()) {
        byte[] event = decoder.decode(partitions.topic(slot), record);
        synchronized (this) {
          for (Subscription subscription : takers) {
            if (!offer(subscription, slot, record, event)) {
              subscription.next[slot] = record.offset();
              served.remove(subscription);
            }
          }
        }
      }
    }
    moveOn(served, slot, end);
  }

  /** Ends the streams that need an offset which Kafka no longer has. */
  synchronized void onDeleted(int slot, long offset) {
    stoppedIn(slot, offset, offset + 1)
        .forEach(
            subscription -> fail(subscription, StreamCursor.expired(partitions.partition(slot))));
  }

  private synchronized Set<Subscription> stoppedIn(int slot, long start, long end) {
    return behind.stream()
        .filter(
            subscription ->
                subscription.behind.get(slot)
                    && subscription.next[slot] >= start
                    && subscription.next[slot] < end)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private synchronized void moveOn(Set<Subscription> served, int slot, long end) {
    for (Subscription subscription : served) {
      subscription.next[slot] = end;
      if (end >= head[slot]) {
        subscription.behind.clear(slot);
        if (subscription.behind.isEmpty()) {
          behind.remove(subscription);
        }
      }
    }
    flush();
  }

  /** The streams among {@code served} that want a record and have not had it. */
  private synchronized List<Subscription> takers(
      int slot, ConsumerRecord<String, byte[]> record, Predicate<Subscription> served) {
    AnswerTopic topic = partitions.topic(slot);
    Set<Subscription> ofAgent =
        topic.isKeyedByAgent() ? byAgent.getOrDefault(record.key(), Set.of()) : Set.of();
    Set<Subscription> ofTag =
        topic.hasTags() && !byTag.isEmpty()
            ? byTag.getOrDefault(tagOf(record), Set.of())
            : Set.of();
    if (ofAgent.isEmpty() && ofTag.isEmpty()) {
      return List.of();
    }
    return Stream.concat(ofAgent.stream(), ofTag.stream())
        .distinct()
        .filter(served)
        .filter(
            subscription ->
                subscription.filter.topics().contains(topic)
                    && subscription.next[slot] <= record.offset())
        .toList();
  }

  private static @Nullable String tagOf(ConsumerRecord<String, byte[]> record) {
    Header tag = record.headers().lastHeader(TAG_HEADER);
    return tag == null || tag.value() == null ? null : new String(tag.value(), UTF_8);
  }

  /** Returns whether the stream had room. */
  private boolean offer(
      Subscription subscription, int slot, ConsumerRecord<String, byte[]> record, byte[] event) {
    if (!subscription.stream.hasRoom()) {
      return false;
    }
    subscription.next[slot] = record.offset() + 1;
    subscription.stream.send(cursor(subscription), event);
    unflushed.add(subscription);
    return true;
  }

  private synchronized void fallBehind(Subscription subscription, int slot, long offset) {
    subscription.next[slot] = offset;
    subscription.behind.set(slot);
    behind.add(subscription);
    notifyAll();
  }

  private void fail(Subscription subscription, HttpResponseException reason) {
    subscription.stream.fail(cursor(subscription), reason);
    remove(subscription);
  }

  private void flush() {
    unflushed.forEach(subscription -> subscription.stream.flush());
    unflushed.clear();
  }

  private String cursor(Subscription subscription) {
    return StreamCursor.format(
        partitions,
        slot ->
            subscription.behind.get(slot)
                ? subscription.next[slot]
                : Math.max(subscription.next[slot], head[slot]));
  }

  private static void unlist(
      Map<String, Set<Subscription>> index, String name, Subscription subscription) {
    index.computeIfPresent(
        name, (unused, listed) -> listed.remove(subscription) && listed.isEmpty() ? null : listed);
  }
}
