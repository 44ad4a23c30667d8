package dev.wayfield.engine.queries;

import dev.wayfield.events.internal.Queried;
import dev.wayfield.events.internal.StoredQuery;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The queries that have no answer yet, oldest first. Some of them wait for a map version. */
final class QueryQueue {
  private static final String PREFIX = "query/";
  private static final VersionedCodec<StoredQuery> CODEC = new VersionedCodec<>(new StoredQuery());
  private static final Comparator<StoredQuery> OLDEST_FIRST =
      Comparator.comparingLong(StoredQuery::getTime).thenComparingLong(StoredQuery::getTicket);

  /**
   * A query is held as objects and as stored bytes, which take about this many times those bytes.
   */
  private static final int BYTES_PER_STORED_BYTE = 6;

  private static final int BYTES_PER_QUERY = 500;

  private final BufferedStore store;
  private final Map<Long, StoredQuery> byTicket = new HashMap<>();
  private final NavigableSet<StoredQuery> ready = new TreeSet<>(OLDEST_FIRST);
  private final NavigableSet<StoredQuery> waiting = new TreeSet<>(OLDEST_FIRST);
  private long bytes;

  QueryQueue(BufferedStore store, BufferedStore.Snapshot snapshot, long handledVersion) {
    this.store = store;
    snapshot.under(PREFIX, CODEC).values().forEach(query -> index(query, handledVersion));
  }

  /** What a query counts as toward the limit. */
  static long bytesOf(StoredQuery query) {

    return BYTES_PER_QUERY + (long) BYTES_PER_STORED_BYTE * CODEC.encode(query).length;
  }

  void add(StoredQuery query, long handledVersion) {
    index(query, handledVersion);
    store(query);
  }

  void store(StoredQuery query) {
    store.put(PREFIX + query.getTicket(), CODEC.encode(query));
  }

  /** Does nothing for a query that was never added. */
  void remove(StoredQuery query) {
    if (byTicket.remove(query.getTicket()) != null) {
      ready.remove(query);
      waiting.remove(query);
      bytes -= bytesOf(query);
      store.delete(PREFIX + query.getTicket());
    }
  }

  /** Ends the wait of those that needed no later version than this. */
  void release(long version) {
    for (Iterator<StoredQuery> each = waiting.iterator(); each.hasNext(); ) {
      StoredQuery query = each.next();
      if (query.getQuery().getMinMapVersion() <= version) {
        each.remove();
        ready.add(query);
      }
    }
  }

  @Nullable StoredQuery get(long ticket) {
    return byTicket.get(ticket);
  }

  @Nullable StoredQuery firstReady() {
    return ready.isEmpty() ? null : ready.first();
  }

  @Nullable StoredQuery firstWaiting() {
    return waiting.isEmpty() ? null : waiting.first();
  }

  List<Queried> all() {
    return byTicket.values().stream()
        .sorted(OLDEST_FIRST)
        .map(query -> new Queried(query.getTicket(), query.getQuery()))
        .toList();
  }

  int size() {
    return byTicket.size();
  }

  long bytes() {
    return bytes;
  }

  private void index(StoredQuery query, long handledVersion) {
    byTicket.put(query.getTicket(), query);
    (query.getQuery().getMinMapVersion() <= handledVersion ? ready : waiting).add(query);
    bytes += bytesOf(query);
  }
}
