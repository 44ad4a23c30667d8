package dev.wayfield.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.recording.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * A short round of faults on one broker, unless these properties ask for more. A failure leaves the
 * processes' logs in the folder.
 *
 * <ul>
 *   <li>{@code faults}: how many, in a random order; or {@code faults.kinds}: a comma list of
 *       {@link Fault}s
 *   <li>{@code faults.brokers}: 1, or 3 or more
 *   <li>{@code faults.trips}: how many parked trips make the state large
 *   <li>{@code faults.time}: how long after its start the run goes on to its last checks, even if
 *       faults are left
 *   <li>{@code faults.seed}: another load and order
 *   <li>{@code faults.beat.ms}: the time between two beats of the load
 * </ul>
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it sends POSIX signals")
class FaultsIT {
  private static final Integer COUNT = Integer.getInteger("faults");
  private static final String KINDS = System.getProperty("faults.kinds");
  private static final int BROKERS = Integer.getInteger("faults.brokers", 1);
  private static final int PARKED_TRIPS = Integer.getInteger("faults.trips", 0);
  private static final boolean IS_SHORT = COUNT == null && KINDS == null;
  private static final Duration TIME = Duration.parse(System.getProperty("faults.time", "P1D"));
  private static final long SEED = Long.getLong("faults.seed", 1);

  /** In this order, no fault waits for an instance to be added or removed before it. */
  private static final List<Fault> SHORT_ROUND =
      List.of(
          Fault.KILL,
          Fault.REGISTRY_OUTAGE,
          Fault.BROKER_RESTART,
          Fault.WIPE,
          Fault.SCALE,
          Fault.PAUSE);

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void nothingIsLostDoubledOrWrong() throws Exception {
    System.out.printf("Seed %d, logs in %s%n", SEED, folder);
    Instant deadline = Instant.now().plus(TIME);
    var random = new Random(SEED);
    List<Fault> faults = faults(random);
    Path recording = folder.resolve("run.avro");
    Map<Fault, List<Duration>> pauses = new EnumMap<>(Fault.class);
    try (var launcher = new Launcher(folder, PARKED_TRIPS == 0 ? 512 : 1024);
        var servers = new Servers(folder, launcher, BROKERS, settings());
        var service = new LoadedService(servers, recording)) {
      if (faults.size() > SHORT_ROUND.size()) {
        launcher.shareClassData();
      }
      service.startBrokers();
      servers.startInstance();
      service.startLoad(
          () -> new LoadThread(servers.cluster, new Random(random.nextLong()), PARKED_TRIPS, null));
      var injector = new FaultInjector(service, random);
      int done = 0;
      for (Fault fault : faults) {
        if (Instant.now().isAfter(deadline)) {
          System.out.printf("The time is up after %d faults%n", done);
          break;
        }
        Duration pause = injector.inject(fault);
        pauses.computeIfAbsent(fault, first -> new ArrayList<>()).add(pause);
        System.out.printf("%3d %-16s answers paused %.1f s%n", ++done, fault, seconds(pause));
      }
      System.out.println(service.finish(LoadedService::assertVerifies));
    }
    assertTablesWereEvicted(recording);
    print(pauses);
  }

  private static List<String> settings() {
    List<String> settings = new ArrayList<>();
    // A new instance takes its share at once, and not after a minute of copying state.
    settings.add("acceptable.recovery.lag=" + Integer.MAX_VALUE);
    if (IS_SHORT) {
      settings.add("session.timeout.ms=6000");
    }
    return settings;
  }

  private static List<Fault> faults(Random random) {
    if (KINDS != null) {
      return Stream.of(KINDS.split(",")).map(Fault::valueOf).toList();
    }
    return IS_SHORT ? SHORT_ROUND : shuffledRounds(random);
  }

  private static List<Fault> shuffledRounds(Random random) {
    List<Fault> faults = new ArrayList<>();
    while (faults.size() < COUNT) {
      List<Fault> round = new ArrayList<>();
      for (Fault fault : Fault.values()) {
        if (BROKERS > 1 || !fault.needsReplicas()) {
          round.addAll(Collections.nCopies(fault.timesInARound, fault));
        }
      }
      Collections.shuffle(round, random);
      faults.addAll(round);
    }
    return faults.subList(0, COUNT);
  }

  private static void assertTablesWereEvicted(Path file) throws IOException {
    try (var recording = Recording.open(file)) {
      var replay = new Replay(recording);
      assertThat(Stream.generate(replay::next).takeWhile(step -> step != null).count())
          .isPositive();
      assertThat(replay.planners())
          .anyMatch(planner -> planner.stats().tableBuilds() > 2L * planner.stats().tables());
    }
  }

  private static void print(Map<Fault, List<Duration>> pauses) {
    System.out.println("| fault | times | median pause | longest |\n|---|---|---|---|");
    pauses.forEach(
        (fault, all) -> {
          List<Duration> sorted = all.stream().sorted().toList();
          System.out.printf(
              "| %s | %d | %.1f s | %.1f s |%n",
              fault.description,
              all.size(),
              seconds(sorted.get(all.size() / 2)),
              seconds(sorted.get(all.size() - 1)));
        });
  }

  private static double seconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }
}
