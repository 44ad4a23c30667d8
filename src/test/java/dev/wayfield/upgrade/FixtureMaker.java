package dev.wayfield.upgrade;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.wayfield.cli.Cli;
import dev.wayfield.client.Cluster;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Part;
import dev.wayfield.events.internal.ByteParts;
import dev.wayfield.events.internal.Gzip;
import dev.wayfield.events.internal.JournalEntry;
import dev.wayfield.events.internal.MapChangeSlice;
import dev.wayfield.events.internal.MapChanged;
import dev.wayfield.events.internal.Settings;
import dev.wayfield.events.internal.Tick;
import dev.wayfield.streams.ServiceOptions;
import dev.wayfield.streams.WayfieldService;
import dev.wayfield.tools.embedded.EmbeddedCluster;
import dev.wayfield.upgrade.ClusterDump.Log;
import dev.wayfield.upgrade.ClusterDump.Message;
import dev.wayfield.vda5050.BridgeFixture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The program behind {@code scripts/make-fixtures}.
 *
 * <p>The service runs twice on a real broker, and the second run is recorded. No real service can
 * be stopped at a chosen record in all of its tasks, so an {@link OfflineService} then takes over
 * its topics and stores, and leaves every kind of work unfinished.
 */
public final class FixtureMaker {
  private static final Path EVENTS = Path.of("src/test/resources/fixture-events");
  private static final int PARTITIONS = 2;
  private static final int UNFINISHED_BYTES = 10_000;

  private final Fixture fixture;
  private final Cluster cluster;

  private FixtureMaker(Fixture fixture, Cluster cluster) {
    this.fixture = fixture;
    this.cluster = cluster;
  }

  public static void main(String[] args) throws Exception {
    var fixture = new Fixture(Files.createDirectories(Path.of(args[0])));
    try (var servers = EmbeddedCluster.start()) {
      var settings = Map.of("state.dir", servers.scratchDirectory().toString());
      new FixtureMaker(fixture, servers.cluster().withSettings(settings)).make();
    }
  }

  private void make() throws Exception {
    List<EventRecord> setup = new ArrayList<>();
    GeneratedEvents.shortLivedMaps().forEach(setup::add);
    GeneratedEvents.commute().forEach(setup::add);
    setup.add(GeneratedEvents.city());
    setup.add(GeneratedEvents.cityMatrix(null));
    setup.addAll(events("setup"));
    setup.add(
        part("floor", "too-large", new Part(0, 2, ByteBuffer.allocate(2 * UNFINISHED_BYTES))));
    serve(setup);

    // Each planner writes a checkpoint before the first entry after a restart.
    List<EventRecord> recorded = events("recorded");
    recorded.addAll(inParts(GeneratedEvents.largeGrid("field")));
    long restartTime = serve(recorded);
    run("", "record", "--from=" + restartTime, "--output=" + fixture.recording());

    List<MapChange> cellar =
        inParts(
            change(
                """
        {"map":"cellar","id":"cellar","define":{"graph":{"nodes":[{"id":"stairs"},{"id":"vault"}],
         "edges":[{"from":"stairs","to":"vault","cost":12.5,"oneWay":true,"width":1.5}]}}}"""));
    interrupt(ClusterDumper.dump(cluster, System.currentTimeMillis()), cellar.subList(0, 2))
        .cleanedUp()
        .write(fixture.dump());

    var service = new OfflineService(ClusterDump.read(fixture.dump()));
    List<EventRecord> resume = events("resume");
    GeneratedEvents.commutersStep().forEach(resume::add);
    resume.add(cellar.get(2));
    resume.add(part("floor", "too-large", new Part(1, 2, ByteBuffer.allocate(1))));
    service.run(resume).write(fixture.resume());
    service.advance(Fixture.PAUSE);
    service.run(events("later")).write(fixture.later());

    BridgeFixture.write(cluster, fixture.bridge());
  }

  /** Starts the service, lets it handle the events, and stops it. Returns a time in their midst. */
  private long serve(List<EventRecord> events) {
    var options =
        ServiceOptions.DEFAULTS
            .withPartitions(PARTITIONS)
            .withLimit("unfinished-bytes", UNFINISHED_BYTES);
    try (var service = WayfieldService.start(cluster, options)) {
      service.awaitReady();
      // A change reaches every planner, even one that is refused.
      send(List.of(change("{\"map\":\"nowhere\",\"id\":\"start\",\"remove\":true}")));
      long started = System.currentTimeMillis();
      send(events);
      return started;
    }
  }

  private void send(List<EventRecord> events) {
    run(events.stream().map(EventJson::format).collect(joining("\n")), "send", "-");
    await().atMost(Duration.ofMinutes(3)).until(() -> ClusterDumper.dump(cluster, 0).isIdle());
  }

  private ClusterDump interrupt(ClusterDump dump, List<MapChange> firstParts) throws IOException {
    var service = new OfflineService(dump);
    // That of the expiry, which is the last change that this method writes.
    long lastVersion = dump.topic(ClusterDump.MAP_CHANGES).get(0).endOffset() + 11;
    service.run(
        List.of(
            EventJson.parse(
                """
            {"type":"request","agent":"late","map":"floor","id":"needs-position","to":{"x":19,"y":0}}"""),
            EventJson.parse(
                """
            {"type":"request","agent":"patient","map":"floor","id":"needs-version","goal":"dock",
             "from":{"x":0,"y":6},"minMapVersion":%d}"""
                    .formatted(lastVersion)),
            EventJson.parse(
                """
            {"type":"query","map":"town","id":"needs-version","sources":[{"node":"s"}],
             "within":250,"minMapVersion":%d}"""
                    .formatted(lastVersion))));
    beginHierarchy(service);

    // With so small a work budget, a matrix stops after a line, and the closure leaves trips
    // pending.
    for (int partition = 0; partition < PARTITIONS; partition++) {
      service.journal(partition, new JournalEntry(service.clock(), tightSettings()));
    }
    events("before-closure").forEach(service::send);
    service.runIntakes();
    firstParts.forEach(service::send);
    service.send(
        change(
            """
        {"map":"floor","id":"spill","edits":[
         {"op":"BLOCK","name":"spill","area":{"box":{"x0":15,"y0":3,"x1":16,"y1":3}}},
             {"op":"COST","name":"wet","factor":1.5,"ttlMs":2000,"area":{"places":[{"x":19,"y":2}]}},
             {"op":"COST","name":"steam","factor":4,"ttlMs":1000,"area":{"places":[{"x":19,"y":1}]}}]}"""));
    inParts(GeneratedEvents.largeGrid("meadow")).forEach(service::send);
    service.runKeeper();
    dump.topic(ClusterDump.JOURNAL).forEach(log -> cutSlices(new DumpCodec(dump), log));

    // One planner stops between two slices, and the other just after the closure.
    service.runPlanner(0, entry -> entry.getBody() instanceof MapChangeSlice);
    service.runPlanner(
        1, entry -> entry.getBody() instanceof MapChanged changed && changed.getChange() != null);
    List<EventRecord> traffic = events("interrupted");
    traffic.forEach(service::send);
    service.runIntakes();
    service.runRelay();
    service.parkJournal(0);

    // The same traffic again stays unread: first in the relay, then in the public topics.
    traffic.forEach(service::sendToWrongPartition);
    service.runIntakes();
    traffic.forEach(service::send);
    service.runIntakes();
    traffic.forEach(service::send);

    service.send(GeneratedEvents.largeGrid("moor"));
    inParts(
            change(
                """
        {"map":"roads","id":"parked","edits":[{"op":"COST","factor":1.1,"area":{"places":[{"node":"c"}]}}]}"""))
        .forEach(service::send);
    service.parkMapChanges();
    service.advance(Duration.ofSeconds(1));
    service.fireTimers();
    return dump.at(service.clock());
  }

  /** Has one earned, and gives it the first tick of the several that it needs. */
  private static void beginHierarchy(OfflineService service) {
    service.send(GeneratedEvents.cityMatrix("lorry"));
    service.runIntakes();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      service.journal(partition, new JournalEntry(service.clock(), new Tick(service.clock(), 1L)));
    }
  }

  /** No bound is at its default, so a reader that lost one would show. */
  private static Settings tightSettings() {
    return Settings.newBuilder()
        .setWorkPerEntry(1)
        .setTableBudgetBytes(100 << 20)
        .setMaxWaitingRequests(1_000)
        .setMaxVia(10)
        .setMaxNameLength(100)
        .setMaxAnswerBytes(500_000)
        .setMaxOpenRequestBytes(10 << 20)
        .setMaxQueryPlaces(200)
        .setMaxMatrixEntries(2_000)
        .setMaxOpenQueryBytes(1 << 20)
        .build();
  }

  /** Cuts each unread slice in three. Several slices of the real size would not be small in git. */
  private static void cutSlices(DumpCodec codec, Log journal) {
    long offset = journal.committedOffset();
    List<Message> whole = List.copyOf(journal.unread());
    journal.unread().clear();
    for (Message message : whole) {
      JournalEntry entry = codec.read(new JournalEntry(), message);
      List<Object> bodies = List.of(entry.getBody());
      if (entry.getBody() instanceof MapChangeSlice slice) {
        bodies =
            inThree(ByteParts.bytesOf(slice.getPart().getBytes())).stream()
                .<Object>map(
                    part -> new MapChangeSlice(slice.getVersion(), part, slice.getFormat()))
                .toList();
      }
      for (Object body : bodies) {
        journal
            .unread()
            .add(codec.message(offset++, null, new JournalEntry(entry.getTime(), body)));
      }
    }
  }

  private List<MapChange> inParts(MapChange change) {
    byte[] serialized =
        cluster
            .serde(MapChange.class)
            .serializer()
            .serialize(cluster.topics().mapChanges(), change);
    return inThree(Gzip.pack(serialized)).stream()
        .map(part -> part(change.getMap(), change.getId(), part))
        .toList();
  }

  private static List<Part> inThree(byte[] whole) {
    return ByteParts.cut(whole, whole.length / 3 + 1);
  }

  private static MapChange part(String map, String id, Part part) {
    return MapChange.newBuilder().setMap(map).setId(id).setPart(part).build();
  }

  private static MapChange change(String json) {
    return EventJson.parse(json, MapChange.class);
  }

  private static List<EventRecord> events(String name) throws IOException {
    return new ArrayList<>(
        Files.readAllLines(EVENTS.resolve(name + ".jsonl")).stream()
            .map(EventJson::parse)
            .toList());
  }

  private void run(String input, Object... args) {
    Cli.Result result = Cli.runWithInput(input, (Object[]) Cli.on(cluster, args));
    // Status 1 only says that a change was refused or a request has no route.
    if (result.status() > 1) {
      throw new IllegalStateException(args[0] + " failed: " + result.err());
    }
  }
}
