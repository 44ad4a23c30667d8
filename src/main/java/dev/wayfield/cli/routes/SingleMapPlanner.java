package dev.wayfield.cli.routes;

import dev.wayfield.cli.support.CommandException;
import dev.wayfield.engine.LocalRun;
import dev.wayfield.engine.limits.Limits;
import dev.wayfield.events.EventRecord;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.edit.LiveMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A local planner with one map from a file, for commands that send it one-off requests. */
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

  LiveMap mapSeenBy(RouteRequest request) {
    return Objects.requireNonNull(run.planner().views(name)).seenBy(request.getProfile());
  }

  /** Applies a change of a file to this map, whichever it names. Nothing that it lays expires. */
  void edit(MapChange change, Path file) {
    output.clear();
    run.accept(MapChange.newBuilder(change).setMap(name).setTime(null).build());
    requireAccepted(latest(MapStatus.class), file);
  }

  /** Sends a request to the planner. {@link #latest} then returns its answers. */
  void ask(RouteRequest request) {
    output.clear();
    run.accept(request);
  }

  <T extends EventRecord> T latest(Class<T> type) {
    return output.stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
  }
}
