package dev.wayfield.cli.routes;

import dev.wayfield.cli.options.EventFiles;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.Console;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.DeadLetter;
import dev.wayfield.events.EventReader;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.Query;
import dev.wayfield.events.QueryAnswer;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.map.edit.LiveMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A local planner with one map from a file, for commands that send it one-off requests and queries.
 */
final class SingleMapPlanner {
  private final List<EventRecord> output = new ArrayList<>();
  private final LocalRun run = new LocalRun(output::add, Limits.HIGHEST);
  private final String name;

  SingleMapPlanner(Path file, MapDefinition definition) {
    name = nameOf(file);
    run.accept(MapChange.newBuilder().setMap(name).setDefine(definition).build());
    requireAccepted(latest(MapStatus.class), file);
  }

  static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  static void requireAccepted(MapStatus status, Path file) {
    if (!status.getAccepted()) {
      throw CommandException.badInput(file + ": " + status.getMessage());
    }
  }

  LiveMap map() {
    return Objects.requireNonNull(run.planner().map(name));
  }

  LiveMap mapSeenBy(@Nullable String profile) {
    return Objects.requireNonNull(run.planner().views(name)).seenBy(profile);
  }

  /**
   * Applies the changes of an events file to this map, whichever they name. Nothing that they lay
   * expires.
   */
  void applyChanges(Path events, Console console) throws IOException {
    try (EventReader reader = EventFiles.open(events, console)) {
      for (EventRecord event = reader.next(); event != null; event = reader.next()) {
        if (!(event instanceof MapChange change)
            || change.getDefine() != null
            || change.getRemove()
            || change.getPart() != null) {
          throw CommandException.badInput(
              events + ": --changes takes only map changes with edits and profiles");
        }
        edit(change, events);
      }
    }
  }

  private void edit(MapChange change, Path file) {
    output.clear();
    run.accept(MapChange.newBuilder(change).setMap(name).setTime(null).build());
    requireAccepted(latest(MapStatus.class), file);
  }

  /** Sends a request to the planner. {@link #latest} then returns its answers. */
  void ask(RouteRequest request) {
    output.clear();
    run.accept(request);
  }

  /** The answer to a query on this map. One that is refused as a whole is the user's bad input. */
  QueryAnswer answer(Query query) {
    output.clear();
    run.accept(Query.newBuilder(query).setMap(name).build());

    QueryAnswer answer = latest(QueryAnswer.class);
    if (answer.getStatus() != Status.OK) {
      throw CommandException.badInput(String.valueOf(answer.getMessage()));
    }
    return answer;
  }

  /** The answer to the last event. One that became a dead letter is the user's bad input. */
  <T extends EventRecord> T latest(Class<T> type) {
    for (EventRecord event : output) {
      if (event instanceof DeadLetter letter) {
        throw CommandException.badInput(letter.getReason());
      }
    }
    return output.stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
  }
}
