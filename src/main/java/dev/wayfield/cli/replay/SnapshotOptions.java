package dev.wayfield.cli.replay;

import dev.wayfield.cli.options.PlaceSyntax;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.OutputFiles;
import dev.wayfield.engine.Planner;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.MapWriter;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.replay.playback.Replay;
import dev.wayfield.replay.playback.Selection;
import dev.wayfield.replay.playback.TableCsvWriter;
import dev.wayfield.routing.table.NodeCosts;
import dev.wayfield.routing.table.TableBuilder;
import dev.wayfield.tools.picture.Picture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Writes a map and a goal's table as they stood where a replay stopped. */
final class SnapshotOptions {
  @Option(
      names = "--write-map",
      paramLabel = "FILE",
      description = "Where it stops, write the map as a JSON map file, with closures as walls.")
  private @Nullable Path mapFile;

  @Option(
      names = "--write-table",
      paramLabel = "FILE",
      description = "Where it stops, write each place's cost to --goal, as CSV.")
  private @Nullable Path tableFile;

  @Option(
      names = "--png",
      paramLabel = "FILE",
      description = "Where it stops, draw the map, and the table of --goal as a heat map.")
  private @Nullable Path png;

  @Option(
      names = "--goal",
      paramLabel = "GOAL",
      description = "Whose table to write or draw: a named goal, X,Y or a node's id.")
  private @Nullable String goal;

  @Option(names = "--radius", paramLabel = "SIZE", description = "The table for agents this size.")
  private double radius;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "The map and the table as this profile sees them.")
  private @Nullable String profile;

  boolean isWanted() {
    return mapFile != null || tableFile != null || png != null;
  }

  /** Refuses flags that do not go together, before a long replay. */
  void check(Path recording) throws IOException {
    if (goal == null && (tableFile != null || radius != 0)) {
      throw CommandException.badInput("--write-table and --radius need --goal");
    }
    if (goal != null && tableFile == null && png == null) {
      throw CommandException.badInput("--goal needs --write-table or --png");
    }
    if (profile != null && !isWanted()) {
      throw CommandException.badInput("--profile needs --write-map, --write-table or --png");
    }
    if (!(radius >= 0)) {
      throw CommandException.badInput("--radius must be 0 or more");
    }
    OutputFiles.check("--write-map", mapFile, recording);
    OutputFiles.check("--write-table", tableFile, recording);
    OutputFiles.check("--png", png, recording);
  }

  /** Writes the files, and returns a message for each. */
  List<String> write(Replay replay, Selection selection) throws IOException {
    List<String> written = new ArrayList<>();
    SortedMap<String, Planner> sources = replay.furthestAhead();
    String name = onlyMap(sources.keySet(), selection);
    Planner planner = Objects.requireNonNull(sources.get(name));
    LiveMap map = Objects.requireNonNull(planner.views(name)).seenBy(profile);
    AgentSpec agent = map.profiles().agent(profile, radius);
    String title =
        Descriptions.name(name)
            + " at version "
            + planner.version(name)
            + (agent.profile() == null ? "" : " for " + Descriptions.name(agent.profile()));
    if (mapFile != null) {
      written.addAll(MapWriter.write(map, mapFile));
      written.add("wrote " + title + " to " + mapFile);
    }
    LiveMap cut = map.cutFor(map.layout().profile(agent), null);
    NodeCosts table = goal == null ? null : table(cut, goal, agent);
    if (table != null && tableFile != null) {
      TableCsvWriter.write(table, tableFile);
      written.add("wrote the costs to " + goal + " on " + title + " to " + tableFile);
    }
    if (png != null) {
      Picture picture =
          Picture.of(cut)
              .seenBy(agent.profile())
              .caption(table == null ? title : title + ", cost to " + goal);
      if (table != null) {
        picture.heat(table::from);
      }
      picture.write(png);
      written.add("drew " + title + " in " + png);
    }
    return written;
  }

  private static String onlyMap(Set<String> names, Selection selection) {
    List<String> chosen = names.stream().filter(selection::hasMap).toList();
    if (chosen.size() != 1) {
      throw CommandException.badInput(
          names.isEmpty()
              ? "there is no map where the replay stops"
              : "name one map with --map; where the replay stops there are "
                  + Descriptions.shortened(
                      names.stream().map(Descriptions::name).toList(), 10, ", "));
    }
    return chosen.get(0);
  }

  /**
   * Builds the goal's table. A repaired table equals a rebuilt one, so the planner would have had
   * the same.
   */
  private static NodeCosts table(LiveMap map, String goal, AgentSpec agent) {
    Layout layout = map.layout();
    int[] nodes = map.goal(goal, agent.profile());
    if (nodes == null) {
      boolean graph = layout instanceof GraphLayout;
      int node =
          graph || PlaceSyntax.numbers(goal).length > 0
              ? layout.locate(
                  PlaceSyntax.parse(
                      "--goal",
                      goal,
                      graph,
                      id -> layout.locate(Places.node(id)) != Layout.OFF_MAP))
              : Layout.OFF_MAP;
      if (node == Layout.OFF_MAP) {
        throw CommandException.badInput(
            "--goal "
                + Descriptions.name(goal)
                + " is neither a named goal nor a place on the map");
      }
      nodes = new int[] {node};
    }
    return new NodeCosts(map.network(layout.profile(agent)), nodes, agent, new TableBuilder());
  }
}
