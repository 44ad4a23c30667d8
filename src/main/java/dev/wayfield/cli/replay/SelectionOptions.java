package dev.wayfield.cli.replay;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.playback.Selection;
import dev.wayfield.replay.recording.Times;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that pick a part of a recording. */
final class SelectionOptions {
  @Option(names = "--agent", paramLabel = "NAME", description = "Only this agent.")
  private @Nullable String agent;

  @Option(names = "--map", paramLabel = "NAME", description = "Only this map.")
  private @Nullable String map;

  @Option(names = "--from", paramLabel = "TIME", description = "Only from this time on.")
  private @Nullable String from;

  @Option(
      names = {"--until", "--to"},
      paramLabel = "TIME|VERSION",
      description =
          "Stop after this time, or before the first map change after this version, such as v12.")
  private @Nullable String until;

  boolean namesAgentOrMap() {
    return agent != null || map != null;
  }

  /**
   * A number of up to 11 digits is a version. Epoch milliseconds have had more digits since 1973.
   */
  boolean stopsAtVersion() {
    return until != null && until.matches("v\\d{1,18}|\\d{1,11}");
  }

  Selection in(RecordingFile file) {
    long first =
        from != null
            ? file.startOf(from)
            : Objects.requireNonNullElse(file.recording().header().getFrom(), Long.MIN_VALUE);
    long last = until == null || stopsAtVersion() ? Long.MAX_VALUE : file.endOf(until);
    if (from != null && first > last) {
      throw CommandException.badInput(
          "--from is " + Times.format(first) + ", which is after --until");
    }
    return new Selection(agent, map == null ? null : Set.of(map), first, last);
  }

  void limit(Replay replay, Selection selection) {
    replay.stopAfterTime(selection.to());
    if (until != null && stopsAtVersion()) {
      replay.stopAfterVersion(Long.parseLong(until.replace("v", "")));
    }
  }
}
