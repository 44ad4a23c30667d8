package dev.wayfield.cli.topics;

import dev.wayfield.cli.options.ClusterOptions;
import dev.wayfield.cli.options.EventFiles;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.Console;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.ProgressDisplay;
import dev.wayfield.deployment.OrderedSender;
import dev.wayfield.events.AgentPosition;
import dev.wayfield.events.EventReader;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Query;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.VehicleActions;
import dev.wayfield.events.internal.Descriptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "send",
    header = "Send map changes, positions, requests and queries from a JSON Lines file.",
    description = {
      "Keeps the file's order: before a line for another topic, and at the end, it waits until the service has taken in all before it. A file with a bad line sends nothing; stdin is sent as it comes. 'wayfield tail' shows the answers.",
      ""
    })
public final class SendCommand extends AbstractCommand {
  @Parameters(paramLabel = "FILE", description = "The events, or - for stdin.")
  private Path file = Path.of("-");

  @Option(
      names = "--no-wait",
      description = "Do not wait for the service. Only the order within each topic holds.")
  private boolean noWait;

  @Option(
      names = "--speed",
      paramLabel = "N",
      description =
          "Pace the events by their 'time', N times as fast as recorded. Times are stamped anew, and each ttlMs is divided by N.")
  private @Nullable Double speed;

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    TimeShift pacer = speed == null ? null : new TimeShift(speed);
    boolean canReadTwice = !file.toString().equals("-") && Files.isRegularFile(file);
    long total = canReadTwice ? check() : ProgressDisplay.UNKNOWN;
    long sent = 0;
    try (EventReader events = EventFiles.open(file, console());
        var sender = new OrderedSender(clusterOptions.connect(), !noWait);
        var progress = new ProgressDisplay(console(), "Sending", total)) {
      for (EventRecord event = next(events); event != null; event = next(events)) {
        if (pacer != null) {
          long nowMs = System.currentTimeMillis();
          Thread.sleep(Math.max(nowMs, pacer.restamp(event, nowMs)) - nowMs);
        }
        sender.send(event, events.location());
        progress.stepTo(++sent);
      }
      sender.settle();
    }
    err().println("Sent " + Descriptions.count(sent, "event") + ".");
    return ExitStatus.DONE;
  }

  /**
   * Validates the whole file and counts its events. Notes on its maps are printed by the second
   * pass only.
   */
  private long check() throws IOException {
    OutputStream discard = OutputStream.nullOutputStream();
    long count = 0;
    try (EventReader events =
        EventFiles.open(file, Console.of(console().in(), discard, discard, false, false))) {
      while (next(events) != null) {
        count++;
      }
    }
    return count;
  }

  private static @Nullable EventRecord next(EventReader events) throws IOException {
    EventRecord event = events.next();
    if (event == null
        || event instanceof MapChange
        || event instanceof AgentPosition
        || event instanceof VehicleActions
        || event instanceof RouteRequest
        || event instanceof Query) {
      return event;
    }
    throw CommandException.badInput(
        events.location()
            + ": this is an answer; only map-change, position, request, query and vehicle-actions can be sent");
  }
}
