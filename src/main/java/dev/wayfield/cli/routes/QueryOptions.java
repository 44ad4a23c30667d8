package dev.wayfield.cli.routes;

import dev.wayfield.cli.options.AgentOptions;
import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.cli.options.PlaceSyntax;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.Console;
import dev.wayfield.cli.support.OutputFiles;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.internal.Places;
import dev.wayfield.formats.NamedPlace;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.tools.picture.Picture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The arguments that {@code matrix} and {@code reach} share: the map, the agent and the sources.
 */
final class QueryOptions {
  @Parameters(paramLabel = "MAP", description = "A map file in any format that Wayfield reads.")
  private Path file = Path.of("");

  @Option(
      names = "--from",
      paramLabel = "PLACE",
      description = "A source: X,Y, X,Y@FLOOR or a node's id. Repeat it for more.")
  private List<String> from = new ArrayList<>();

  @Option(
      names = "--sources",
      paramLabel = "FILE",
      description =
          "A CSV file of sources, with a header such as name,x,y or name,lon,lat or name,node.")
  private @Nullable Path sourcesFile;

  @Mixin private AgentOptions agent = new AgentOptions();

  @Option(
      names = "--changes",
      paramLabel = "FILE",
      description = "First apply the map changes of this events file, such as goals and closures.")
  private @Nullable Path changes;

  @Option(names = "--json", description = "Print a QueryAnswer.")
  boolean json;

  @Option(names = "--png", paramLabel = "FILE", description = "Draw the map and the result.")
  @Nullable Path png;

  @Option(names = "--geojson", paramLabel = "FILE", description = "Write the result as GeoJSON.")
  @Nullable Path geoJson;

  @Mixin private MapOptions mapOptions = new MapOptions();

  /** The map in a planner, and a query that lacks only its places. */
  record Loaded(SingleMapPlanner planner, Query query, MapOptions files) {
    /**
     * The places that were given as flags, and then those of a file. Nodes get their coordinates.
     */
    List<NamedPlace> places(String option, List<String> given, @Nullable Path table) {
      Layout layout = planner.map().layout();
      Predicate<String> isNode = id -> layout.locate(Places.node(id)) != Layout.OFF_MAP;
      List<NamedPlace> places = new ArrayList<>();
      given.forEach(
          text ->
              places.add(
                  new NamedPlace(
                      text,
                      PlaceSyntax.parse(option, text, layout instanceof GraphLayout, isNode))));
      places.addAll(table == null ? List.of() : files.readPlaces(table));
      for (NamedPlace named : places) {
        Place place = named.place();
        if (place.getNode() != null && isNode.test(place.getNode())) {
          Place node = layout.place(layout.locate(place));
          place.setX(node.getX());
          place.setY(node.getY());
        }
      }
      return places;
    }

    Picture picture() {
      LiveMap seen = planner.mapSeenBy(query.getProfile());
      return Picture.of(seen).seenBy(seen.profiles().nameFor(query.getProfile()));
    }
  }

  /** {@code otherInput} is one more file that no output may overwrite. */
  Loaded load(Console console, @Nullable Path otherInput) throws IOException {
    if (from.isEmpty() && sourcesFile == null) {
      throw CommandException.badInput("give the sources, with --from or --sources");
    }
    OutputFiles.check("--png", png, file, sourcesFile, changes, otherInput);
    OutputFiles.check("--geojson", geoJson, file, sourcesFile, changes, otherInput);
    String named = mapOptions.takeAgentProfile(file);
    MapDefinition map = mapOptions.read(file).definition();
    Query query = agent.query().setProfile(agent.declareProfile(named, map)).build();
    var planner = new SingleMapPlanner(file, map);
    if (changes != null) {
      planner.applyChanges(changes, console);
    }
    return new Loaded(planner, query, mapOptions);
  }

  List<NamedPlace> sourcesOn(Loaded map) {
    return map.places("--from", from, sourcesFile);
  }

  static List<Place> placesOf(List<NamedPlace> named) {
    return named.stream().map(NamedPlace::place).toList();
  }
}
