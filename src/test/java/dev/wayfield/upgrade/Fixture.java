package dev.wayfield.upgrade;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The files that {@code scripts/make-fixtures} wrote with one release. */
public record Fixture(Path folder) {
  private static final Path ROOT = Path.of("src/test/resources/fixtures");

  /** How long after {@link #resume} the events of {@link #later} come. A timer fires in between. */
  static final Duration PAUSE = Duration.ofMinutes(30);

  static List<Fixture> all() throws IOException {
    try (Stream<Path> folders = Files.list(ROOT)) {
      return folders.sorted().map(Fixture::new).toList();
    }
  }

  /** Those that have fleets, queries and the other state of format 2. */
  public static List<Fixture> afterTheFirst() throws IOException {
    return all().stream().filter(fixture -> !fixture.equals(of("0.1.0"))).toList();
  }

  public static Fixture of(String version) {
    return new Fixture(ROOT.resolve(version));
  }

  /** A copy of the event schemas. */
  public Path schemas() {
    return folder.resolve("schemas");
  }

  /** A recording that starts from checkpoints with maps, tables and trips in them. */
  Path recording() {
    return folder.resolve("from-checkpoint.avro");
  }

  /** A {@link ClusterDump} of a service that stopped in the middle of its work. */
  Path dump() {
    return folder.resolve("cluster.json.gz");
  }

  /** A {@link Transcript} of the unfinished work, and of the events sent during the stop. */
  Path resume() {
    return folder.resolve("resume.jsonl.gz");
  }

  /** A {@link Transcript} of the timers that fire in the pause, and of the events after it. */
  Path later() {
    return folder.resolve("later.jsonl.gz");
  }

  /** The compacted topic of a VDA 5050 bridge. Release 0.1.0 had none. */
  public Path bridge() {
    return folder.resolve("vda5050-bridge.json");
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
