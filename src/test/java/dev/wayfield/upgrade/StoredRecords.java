package dev.wayfield.upgrade;

import static java.util.stream.Collectors.toSet;

import dev.wayfield.events.EventRecord;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.VersionedCodec;
import dev.wayfield.state.BufferedStore;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** Reads the keys and the Avro records of a {@link ClusterDump}. */
final class StoredRecords {
  private final ClusterDump dump;

  StoredRecords(ClusterDump dump) {
    this.dump = dump;
  }

  List<String> keys(String store) {
    return dump.stores().get(store).stream().flatMap(values -> values.keySet().stream()).toList();
  }

  /** The values in all partitions of a store whose keys have this prefix. */
  <T extends EventRecord> Stream<T> under(String store, String prefix, T prototype) {
    return IntStream.range(0, dump.stores().get(store).size())
        .mapToObj(partition -> new BufferedStore(dump.store(store, partition)).load())
        .flatMap(
            snapshot -> snapshot.under(prefix, new VersionedCodec<>(prototype)).values().stream());
  }

  /** The journal's entries that a planner has yet to apply, in its backlog or in the topic. */
  Stream<JournalEntry> waitingEntries() {
    return Stream.concat(
        parked(ClusterDump.PLANNER_BACKLOG, new JournalEntry()),
        unread(ClusterDump.JOURNAL, new JournalEntry()));
  }

  /** The records of a backlog, whose keys are their offsets. */
  <T extends EventRecord> Stream<T> parked(String backlog, T prototype) {
    return IntStream.rangeClosed(1, 9)
        .boxed()
        .flatMap(digit -> under(backlog, digit.toString(), prototype));
  }

  <T extends EventRecord> Stream<T> unread(String topic, T prototype) {
    var codec = new DumpCodec(dump);
    return dump.topic(topic).stream()
        .flatMap(log -> log.unread().stream())
        .map(message -> codec.read(prototype, message));
  }

  static Set<String> keyKinds(List<String> keys) {
    return keys.stream().map(key -> key.split("/", 2)[0]).collect(toSet());
  }

  static List<String> fields(String record, String names) {
    return Stream.of(names.split(" ")).map(name -> record + "." + name).toList();
  }

  static Set<String> recordTypes(Stream<?> values) {
    return values
        .flatMap(StoredRecords::records)
        .map(record -> record.getSchema().getName())
        .collect(toSet());
  }

  /** The fields that differ from their defaults anywhere in the values. */
  static Set<String> fieldsSet(Stream<?> values) {
    Set<String> found = new TreeSet<>();
    values
        .flatMap(StoredRecords::records)
        .forEach(
            record -> {
              for (Schema.Field field : record.getSchema().getFields()) {
                if (!field.hasDefaultValue()
                    || !String.valueOf(record.get(field.pos()))
                        .equals(String.valueOf(GenericData.get().getDefaultValue(field)))) {
                  found.add(record.getSchema().getName() + "." + field.name());
                }
              }
            });
    return found;
  }

  private static Stream<IndexedRecord> records(@Nullable Object value) {
    if (value instanceof IndexedRecord record) {
      return Stream.concat(
          Stream.of(record),
          record.getSchema().getFields().stream()
              .flatMap(field -> records(record.get(field.pos()))));
    }
    return value instanceof List<?> list
        ? list.stream().flatMap(StoredRecords::records)
        : Stream.empty();
  }
}
