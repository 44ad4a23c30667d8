package dev.wayfield.deployment;

import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads a backlog's changelog, to find the records whose offsets are committed but that are not
 * applied yet.
 */
public final class BacklogOffsets {
  private final TopicPartition changelog;
  private final NavigableSet<Long> parked = new TreeSet<>();
  private long readUpTo;

  public BacklogOffsets(TopicPartition changelog) {
    this.changelog = changelog;
  }

  /** The lowest of their offsets, or {@code Long.MAX_VALUE}. Each call reads only what is new. */
  public long first(TopicScanner scanner) {
    long end = scanner.end(changelog);
    scanner.read(
        changelog,
        Math.max(readUpTo, scanner.start(changelog)),
        end,
        record -> {
          if (StringUtils.isNumeric(record.key())) {
            long offset = Long.parseLong(record.key());
            if (record.value() == null) {
              parked.remove(offset);
            } else {
              parked.add(offset);
            }
          }
          return true;
        });
    readUpTo = end;
    return parked.isEmpty() ? Long.MAX_VALUE : parked.first();
  }
}
