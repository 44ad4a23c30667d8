package dev.wayfield.cli.replay;

import static java.util.Objects.requireNonNull;

import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.replay.explain.AgentExplainer;
import dev.wayfield.replay.explain.QueryExplainer;
import dev.wayfield.replay.recording.Recording;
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
    header = "Tell the story of an agent or a query from a recording, in plain words.",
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

  @Option(names = "--agent", paramLabel = "NAME", description = "Whose story.")
  private @Nullable String agent;

  @Option(
      names = "--query",
      paramLabel = "ID",
      description = "Instead, the story of the queries with this id.")
  private @Nullable String query;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description =
          "Only the request in force at this time, up to it. 14:03 takes in that whole minute.")
  private @Nullable String at;

  @Override
  public Integer call() throws IOException {
    if ((agent == null) == (query == null)) {
      throw CommandException.badInput("give one of --agent and --query");
    }
    try (var opened = new RecordingFile(file, console(), true)) {
      Long time = at == null ? null : opened.endOf(at);
      boolean found = explain(opened.recording(), time);
      opened.requireWhole();
      if (!found) {
        String what =
            agent == null
                ? "query " + Descriptions.name(query)
                : "request of agent " + Descriptions.name(agent);
        throw CommandException.badInput(
            file + " has no " + what + (time == null ? "" : " up to " + Times.format(time)));
      }
    }
    return ExitStatus.DONE;
  }

  private boolean explain(Recording recording, @Nullable Long time) {
    if (agent == null) {
      return QueryExplainer.explain(
          recording, requireNonNull(query), time == null ? Long.MAX_VALUE : time, out()::println);
    }
    return time == null
        ? AgentExplainer.explain(recording, agent, out()::println)
        : AgentExplainer.explainAt(recording, agent, time, out()::println);
  }
}
