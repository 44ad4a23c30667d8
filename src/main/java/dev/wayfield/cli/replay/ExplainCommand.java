package dev.wayfield.cli.replay;

import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.replay.explain.AgentExplainer;
import dev.wayfield.replay.recording.Times;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Offline
@Command(
    name = "explain",
    header = "Tell one agent's story from a recording, in plain words.",
    description = {
      "Shows what the agent asked, each route that it got, and the map change or move behind each"
          + " new one. Where it had no route, it names the closures that cut it off. For a member of a fleet, it tells who waited for whom.",
      RecordingFile.TIME_HELP
    },
    footerHeading = "%nExample:%n",
    footer = "  wayfield explain incident.avro --agent r17 --at 14:03")
public final class ExplainCommand extends AbstractCommand {
  @Parameters(paramLabel = "FILE", description = "A recording from `wayfield record`.")
  private Path file = Path.of("");

  @Option(names = "--agent", required = true, paramLabel = "NAME", description = "Whose story.")
  private String agent = "";

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description =
          "Only the request in force at this time, up to it. 14:03 takes in that whole minute.")
  private @Nullable String at;

  @Override
  public Integer call() throws IOException {
    try (var opened = new RecordingFile(file, console(), true)) {
      Long time = at == null ? null : opened.endOf(at);
      boolean found =
          time == null
              ? AgentExplainer.explain(opened.recording(), agent, out()::println)
              : AgentExplainer.explainAt(opened.recording(), agent, time, out()::println);
      opened.requireWhole();
      if (!found) {
        String when = time == null ? "" : " up to " + Times.format(time);
        throw CommandException.badInput(
            file + " has no request of agent " + Descriptions.name(agent) + when);
      }
    }
    return ExitStatus.DONE;
  }
}
