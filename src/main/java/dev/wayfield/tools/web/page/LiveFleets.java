package dev.wayfield.tools.web.page;

import dev.wayfield.client.Cluster;
import dev.wayfield.tools.mirror.FleetMirror;
import dev.wayfield.tools.web.fleet.FleetTracker;
import java.time.Duration;
import java.util.Objects;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Keeps a tracker in step with a cluster's fleets. */
final class LiveFleets implements SourcePoller.Source {
  private static final Duration POLL = Duration.ofMillis(200);

  /** Kafka drops the record of a member's leaving after a day, so it is not safe to pause long. */
  private static final long MAX_PAUSE_MS = 3_600_000;

  private final Cluster cluster;
  private final FleetTracker fleets;
  private @Nullable FleetMirror mirror;
  private long polledAt;

  LiveFleets(Cluster cluster, FleetTracker fleets) {
    this.cluster = cluster;
    this.fleets = fleets;
  }

  @Override
  public void advance(boolean resumed) {
    try {
      if (mirror == null || System.currentTimeMillis() - polledAt > MAX_PAUSE_MS) {
        close();
        mirror = new FleetMirror(cluster, fleets);
        fleets.restart();
      }
      mirror.poll(POLL);
      polledAt = System.currentTimeMillis();
      fleets.setProblem(null);
      if (mirror.readUntil() > 0) {
        fleets.setKnownUntil(mirror.readUntil());
      }
    } catch (RuntimeException e) {
      fleets.setProblem(Objects.requireNonNullElse(e.getMessage(), e.toString()));
      if (!(e instanceof TimeoutException || e instanceof InterruptException)) {
        close();
      }
      throw e;
    }
  }

  @Override
  public void close() {
    if (mirror != null) {
      mirror.close();
      mirror = null;
    }
  }
}
