package dev.wayfield.bench;

import dev.wayfield.cli.Cli;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.EventWriter;
import dev.wayfield.replay.RandomTraffic;
import dev.wayfield.replay.Recordings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Events a second through the whole commands {@code plan} and {@code replay}, from a file to JSON
 * Lines, on the same run. The smaller the map, the more of the time is the commands' own.
 */
@State(Scope.Benchmark)
@Fork(1)
@Warmup(iterations = 4, time = 3)
@Measurement(iterations = 4, time = 3)
@OutputTimeUnit(TimeUnit.SECONDS)
@OperationsPerInvocation(ReplayBenchmark.EVENTS)
public class ReplayBenchmark {
  static final int EVENTS = 10_000;

  @Param({"48", "192"})
  public int side;

  private Path events;
  private Path recording;

  @Setup
  public void makeRun() throws IOException {
    List<EventRecord> run = new RandomTraffic(1, side, 100, 0).next(EVENTS);
    events = Files.createTempFile("events", ".jsonl");
    try (OutputStream bytes = Files.newOutputStream(events);
        var lines = new EventWriter(bytes)) {
      run.forEach(lines::write);
    }
    recording =
        Recordings.write(
            Recordings.stepsOf(run), 0, Planner.REVISION, Files.createTempFile("run", ".avro"));
  }

  @TearDown
  public void deleteRun() throws IOException {
    Files.delete(events);
    Files.delete(recording);
  }

  @Benchmark
  public void plan() {
    run("plan", events);
  }

  @Benchmark
  public void replay() {
    run("replay", recording);
  }

  private static void run(String command, Path file) {
    int status =
        Cli.runOn(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            System.err,
            command,
            file);
    if (status != 0) {
      throw new IllegalStateException(command + " exited with " + status);
    }
  }
}
