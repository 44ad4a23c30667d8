package dev.wayfield.deployment;

import java.io.IOException;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.common.TopicPartition;

/**
 * The records that a task has committed but only put in its backlog, as that store's changelog
 * tells. They have had no effect yet.
 */
public final class BacklogOffsets {
  private final TopicPartition changelog;
  private final NavigableSet<Long> parked = new TreeSet<>();
  private long readUpTo;

  public BacklogOffsets(TopicPartition changelog) {
    this.changelog = changelog;
  }

  /** The lowest of their offsets, or {@code Long.MAX_VALUE}. Each call reads only what is new. */
  public long first(TopicScanner scan) throws IOException {
    long end = scan.end(changelog);
    scan.read(
        changelog,
        Math.max(readUpTo, scan.start(changelog)),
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
