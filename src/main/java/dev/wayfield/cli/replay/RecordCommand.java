package dev.wayfield.cli.replay;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.OutputFiles;
import dev.wayfield.cli.support.ProgressDisplay;
import dev.wayfield.client.Cluster;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.replay.recording.Recorder;
import dev.wayfield.replay.recording.Times;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "record",
    header = "Capture a run from a cluster, to replay and explain it anywhere.",
    description = {
      "Saves the journal and the answers that were sent as one Avro file. It only reads, joins no"
          + " consumer group, and can run while the service is busy.",
      "A TIME is 14:03, 2026-03-05T14:03:20, the same with Z or an offset, epoch milliseconds, or"
          + " how long ago: 90s, 10m, 2h, 1d."
    },
    footerHeading = "%nExample:%n",
    footer = "  wayfield record -o incident.avro --from 14:00 --until 14:10")
public final class RecordCommand extends AbstractCommand {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The recording to write.")
  private Path file = Path.of("");

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description = "Start here. Default: as far back as the journal goes.")
  private @Nullable String from;

  @Option(
      names = {"--until", "--to"},
      paramLabel = "TIME",
      description = "End here; 14:10 takes in that whole minute. Default: now.")
  private @Nullable String until;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() throws IOException {
    long now = System.currentTimeMillis();
    long first = from == null ? Long.MIN_VALUE : Times.startBefore(from, now);
    long last = until == null ? Long.MAX_VALUE : Times.endBefore(until, first, now);
    if (first > Math.min(last, now)) {
      throw CommandException.badInput(
          "--from is "
              + Times.format(first)
              + ", which is after "
              + (first > now ? "now" : "--until"));
    }
    OutputFiles.check("--output", file);
    Cluster cluster = clusterOptions.connect();
    Recorder.Summary summary;
    try (var progress = new ProgressDisplay(console(), "Recording", ProgressDisplay.UNKNOWN)) {
      summary = new Recorder(cluster, this::note, progress::step).record(first, last, file);
    }
    out()
        .printf(
            "Recorded %s and %s, from %s to %s, in %s%n",
            Descriptions.count(summary.entries(), "entry"),
            Descriptions.count(summary.answers(), "answer"),
            Times.format(summary.firstTime()),
            Times.format(summary.lastTime()),
            file);
    return ExitStatus.DONE;
  }
}
