package dev.wayfield.upgrade;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.wayfield.state.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a stopped service has left in Kafka, without its answers.
 *
 * @param time the service's clock when it stopped
 * @param schemas the registry's schemas by id
 * @param topics each topic's partitions, by its name without the prefix
 * @param stores each store's compacted changelog, by partition
 */
record ClusterDump(
    long time,
    SortedMap<Integer, String> schemas,
    SortedMap<String, List<Log>> topics,
    SortedMap<String, List<SortedMap<String, byte[]>>> stores) {
  static final String MAP_CHANGES = "map-changes";
  static final String POSITIONS = "agent-positions";
  static final String REQUESTS = "route-requests";
  static final String QUERIES = "queries";
  static final String RELAY = "relay";
  static final String JOURNAL = "journal";
  static final String CHECKPOINTS = "checkpoints";
  static final String SNAPSHOTS = "map-snapshots";
  static final String KEEPER_BACKLOG = "keeper-backlog";
  static final String PLANNER_BACKLOG = "planner-backlog";
  static final List<String> INPUTS =
      List.of(MAP_CHANGES, POSITIONS, REQUESTS, QUERIES, RELAY, JOURNAL);

  /** The topics that the service writes and never reads. Release 0.1.0 had no snapshots. */
  static final List<String> ARCHIVES = List.of(CHECKPOINTS, SNAPSHOTS);

  private static final ObjectMapper JSON = new ObjectMapper();

  @SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
  record Message(long offset, @Nullable String key, byte[] value, Map<String, byte[]> headers) {
    static Message of(long offset, @Nullable String key, byte[] value, Headers headers) {
      Map<String, byte[]> byName = new TreeMap<>();
      headers.forEach(header -> byName.put(header.key(), header.value()));
      return new Message(offset, key, value, byName);
    }
  }

  /** One partition: the records before the group's committed offset, and those from it on. */
  record Log(List<Message> consumed, List<Message> unread) {
    Log() {
      this(new ArrayList<>(), new ArrayList<>());
    }

    long committedOffset() {
      if (!unread.isEmpty()) {
        return unread.get(0).offset();
      }
      return consumed.isEmpty() ? 0 : consumed.get(consumed.size() - 1).offset() + 1;
    }

    long endOffset() {
      return unread.isEmpty() ? committedOffset() : unread.get(unread.size() - 1).offset() + 1;
    }

    Message consume() {
      Message next = unread.remove(0);
      consumed.add(next);
      return next;
    }
  }

  static ClusterDump read(Path file) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      return JSON.readValue(in, ClusterDump.class);
    }
  }

  void write(Path file) throws IOException {
    try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
      JSON.writerWithDefaultPrettyPrinter().writeValue(out, this);
    }
  }

  ClusterDump at(long newTime) {
    return new ClusterDump(newTime, schemas, topics, stores);
  }

  List<Log> topic(String name) {
    return requireNonNull(topics.get(name), name);
  }

  /** The input topics that it has. Release 0.1.0 had no queries. */
  List<String> inputs() {
    return INPUTS.stream().filter(input -> topics.containsKey(input)).toList();
  }

  /** Does what retention and compaction would, which keeps a fixture small. */
  ClusterDump cleanedUp() {
    for (String input : inputs()) {
      // The last one gives the committed offset.
      topic(input)
          .forEach(
              log -> log.consumed().subList(0, Math.max(0, log.consumed().size() - 1)).clear());
    }
    List<Message> snapshots = topic(SNAPSHOTS).get(0).unread();
    Map<String, Long> newest = new HashMap<>();
    snapshots.forEach(message -> newest.put(message.key(), message.offset()));
    snapshots.removeIf(message -> message.offset() != newest.get(message.key()));
    return this;
  }

  boolean hasUnreadInput() {
    return inputs().stream()
        .flatMap(name -> topic(name).stream())
        .anyMatch(log -> !log.unread().isEmpty());
  }

  /** Whether every input has been read, and none of it waits in a backlog. */
  boolean isIdle() {
    return !hasUnreadInput()
        && Stream.of(KEEPER_BACKLOG, PLANNER_BACKLOG)
            .flatMap(store -> stores.get(store).stream())
            .flatMap(values -> values.keySet().stream())
            .noneMatch(ClusterDump::isParkedRecord);
  }

  /** A backlog keeps each record under its offset, beside keys of other kinds. */
  static boolean isParkedRecord(String key) {
    return Character.isDigit(key.charAt(0));
  }

  /** The schema that a value in the registry's wire format names. */
  Schema writerSchema(byte[] value) {
    return new Schema.Parser().parse(schemas.get(ByteBuffer.wrap(value).getInt(1)));
  }

  /** A view of one changelog partition. Writes go to this dump. */
  Store store(String name, int partition) {
    SortedMap<String, byte[]> values = requireNonNull(stores.get(name), name).get(partition);
    return new Store() {
      @Override
      public void put(String key, byte[] value) {
        values.put(key, value);
      }

      @Override
      public void delete(String key) {
        values.remove(key);
      }

      @Override
      public void forEach(BiConsumer<String, byte[]> visitor) {
        values.forEach(visitor);
      }
    };
  }
}
