package dev.wayfield.tools.web.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.Topics;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.kafka.KafkaUnavailableException;
import dev.wayfield.kafka.io.TopicReader;
import dev.wayfield.state.BufferedStore;
import dev.wayfield.tools.mirror.MapListener;
import dev.wayfield.tools.mirror.MapMirror;
import dev.wayfield.tools.web.fleet.FleetTracker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Follows a cluster's topics, in no consumer group and only while the viewer is in use. When it
 * falls behind it skips to the present, so the service never waits for it and nothing piles up.
 */
public final class LiveFeed implements Feed {
  /** How far from the end of each partition it reads, in offsets. */
  private static final long BACKLOG = 10_000;

  private static final int LISTING_SECONDS = 10;
  private static final long SKIP_EVERY_MS = 3000;
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration MAP_POLL = Duration.ofMillis(50);

  private final Cluster cluster;

  private final AgentTracker agents = new AgentTracker();
  private final FleetTracker fleets = new FleetTracker();
  private final Set<CompletableFuture<List<ObjectNode>>> listings = ConcurrentHashMap.newKeySet();
  private final SourcePoller maps;
  private final SourcePoller members;
  private final SourcePoller traffic;
  private final ClusterWatch watch;
  private volatile MapCache mapCache = new MapCache();
  private volatile boolean loading = true;

  public LiveFeed(Cluster cluster) {
    this.cluster = cluster;
    watch = new ClusterWatch(cluster);
    maps = new SourcePoller("wayfield-viewer-maps", Maps::new);
    members = new SourcePoller("wayfield-viewer-fleets", () -> new LiveFleets(cluster, fleets));
    traffic = new SourcePoller("wayfield-viewer-traffic", Traffic::new);
  }

  @Override
  public <T extends @Nullable Object> T view(long at, Function<Scene, T> look) {
    maps.want();
    traffic.want();
    members.want();
    String problem = traffic.problem() != null ? traffic.problem() : maps.problem();
    long now = System.currentTimeMillis();
    agents.followMembers(fleets, now);
    return look.apply(new Scene(now, mapCache, agents, fleets, loading, problem, null));
  }

  @Override
  @SuppressWarnings("CollectionUndefinedEquality") // Identity is meant.
  public CompletableFuture<List<ObjectNode>> listMaps() {
    var listing = new CompletableFuture<List<ObjectNode>>();
    listings.add(listing);
    maps.want();
    return listing
        .orTimeout(LISTING_SECONDS, TimeUnit.SECONDS)
        .whenComplete((list, failure) -> listings.remove(listing))
        .exceptionallyCompose(
            late ->
                CompletableFuture.failedFuture(
                    new KafkaUnavailableException(
                        requireNonNullElse(
                            maps.problem(), "The server is still reading the maps; try again."),
                        late)));
  }

  @Override
  public @Nullable Trouble trouble() {
    return watch.trouble();
  }

  @Override
  public @Nullable Timeline timeline() {
    return null;
  }

  @Override
  public void close() {
    maps.close();
    traffic.close();
    members.close();
    watch.close();
  }

  private final class Maps implements SourcePoller.Source, MapListener {
    private @Nullable MapMirror mirror;

    /**
     * Shown only once it has caught up after a snapshot, so the page never sees an older version.
     */
    private MapCache latest = mapCache;

    @Override
    public void advance(boolean resumed) {
      // Those who ask while this reads must wait for the next round.
      List<CompletableFuture<List<ObjectNode>>> asked = List.copyOf(listings);
      if (resumed || mirror == null) {
        close();
        mirror = new MapMirror(cluster, this);
      } else {
        mirror.poll(MAP_POLL);
      }
      mapCache = latest;
      loading = false;
      asked.forEach(listing -> listing.complete(latest.listing()));
    }

    @Override
    public void onSnapshot(BufferedStore.Snapshot snapshot) {
      latest = new MapCache(snapshot);
    }

    @Override
    public void onChange(MapChange change, long version) {
      // While it catches up there is no mirror yet, and a change may be of any age.
      latest.apply(change, version, mirror == null ? null : System.currentTimeMillis());
    }

    @Override
    public void close() {
      if (mirror != null) {
        mirror.close();
        mirror = null;
      }
    }
  }

  private final class Traffic implements SourcePoller.Source {
    private final Topics topics = cluster.topics();
    private final TopicReader reader =
        EventClients.reader(
            cluster,
            Map.of(
                topics.agentPositions(), AgentPosition.class,
                topics.routeRequests(), RouteRequest.class,
                topics.nextSteps(), NextStep.class,
                topics.fullPaths(), FullPath.class,
                topics.deadLetters(), DeadLetter.class),
            TopicReader.Start.BEGINNING);
    private long skippedAt;
    private boolean catchingUp;

    @Override
    public void advance(boolean resumed) {
      // Fetching the end offsets also detects an outage, which polling does not.
      if (resumed || System.currentTimeMillis() - skippedAt > SKIP_EVERY_MS) {
        reader.skipBacklog(BACKLOG);
        skippedAt = System.currentTimeMillis();
        catchingUp |= resumed;
      }
      var events = reader.poll(POLL, this::needsDecoding);
      long now = System.currentTimeMillis();
      for (TopicReader.Received received : events) {
        // As the service does, so that a coordinator's time for a position can be compared with it.
        if (received.event() instanceof AgentPosition position && position.getTime() == null) {
          position.setTime(received.record().timestamp());
        }
        agents.apply(
            received.event(), catchingUp ? Math.min(received.record().timestamp(), now) : now);
        if (received.event() instanceof NextStep step) {
          fleets.onAnswer(step);
        }
      }
      if (catchingUp) {
        agents.countFrom(now);
        catchingUp = !reader.atEnd();
      }
    }

    /** Dead letters are only counted. */
    private boolean needsDecoding(ConsumerRecord<String, byte[]> record) {
      boolean dead = record.topic().equals(topics.deadLetters());
      if (dead) {
        agents.countDeadLetter();
      }
      return !dead;
    }

    @Override
    public void close() {
      reader.close();
    }
  }
}
