package dev.wayfield.cli.routes;

import dev.wayfield.cli.options.EventFiles;
import dev.wayfield.cli.options.LimitOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.cli.support.ProgressDisplay;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.EventReader;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.EventWriter;
import dev.wayfield.events.SyncLine;
import dev.wayfield.formats.source.MapFormatException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Offline
@Command(
    name = "plan",
    header = "Run events through the planner with no Kafka, and print the answers.",
    description = {
      "Reads map changes, positions, requests and queries as JSON Lines, and prints what the service would"
          + " send. Map changes are numbered from 1. The clock is the latest `time` read, and the"
          + " end of the input expires the one-off requests that still wait. A line"
          + " {\"type\":\"sync\"} is printed back once all that is due has been answered."
    },
    footerHeading = "%nAn events file:%n",
    footer = {
      "  {\"type\":\"map-change\",\"map\":\"floor\",\"file\":\"floor.map\"}",
      "  {\"type\":\"position\",\"agent\":\"r1\",\"map\":\"floor\",\"at\":{\"x\":0,\"y\":0}}",
      "  {\"type\":\"request\",\"agent\":\"r1\",\"map\":\"floor\",\"to\":{\"x\":3,\"y\":0}}"
    })
public final class PlanCommand extends AbstractCommand {
  @Parameters(
      paramLabel = "FILE",
      description = "The events; - is stdin, where each line is answered as it comes.")
  private Path file = Path.of("");

  @Mixin private final LimitOptions limitFlags = new LimitOptions();

  @Override
  public Integer call() {
    Limits limits = limitFlags.limits();
    try (var answers = new EventWriter(console().bytesOut());
        var progress = ProgressDisplay.besideOutput(console(), "Planning", file);
        EventReader events = EventFiles.open(file, console(), answers::flush, progress::stepTo)) {
      var run = new LocalRun(answers::write, limits);
      Consumer<SyncLine> onSync =
          line -> {
            run.sync(line.time());
            answers.flush();
            out().print(line.text() + "\n");
            out().flush();
          };
      for (EventRecord event = events.next(onSync); event != null; event = events.next(onSync)) {
        try {
          run.accept(event);
        } catch (IllegalArgumentException e) {
          throw new CommandException(
              ExitStatus.BAD_INPUT, events.location() + ": " + e.getMessage(), e);
        }
      }
      run.finish();
    } catch (IOException e) {
      throw MapFormatException.unreadable(file, e);
    }
    return ExitStatus.DONE;
  }
}
