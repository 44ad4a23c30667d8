package dev.wayfield.cli.routes;

import dev.wayfield.cli.options.MapOptions;
import dev.wayfield.cli.options.RequestOptions;
import dev.wayfield.cli.support.AbstractCommand;
import dev.wayfield.cli.support.CommandException;
import dev.wayfield.cli.support.ExitStatus;
import dev.wayfield.cli.support.Offline;
import dev.wayfield.cli.support.OutputFiles;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Source;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.GeoJsonRouteWriter;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.tools.picture.Picture;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Offline
@Command(
    name = "route",
    header = "Find one route on a map file.",
    customSynopsis = "wayfield route MAP --from PLACE --to PLACE [OPTIONS]",
    description = "Exits with 1 if the goal cannot be reached, also when a partial route is shown.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  wayfield route floor.map --from 1,1 --to 40,17 --png route.png",
      "  wayfield route depot.yaml --from -2.5,1 --to 9,4 --radius 0.4 --snap 1 --smooth",
      "  wayfield route roads.csv --from dock --to gate7 --avoid bridge --json"
    })
public final class RouteCommand extends AbstractCommand {
  @Parameters(paramLabel = "MAP", description = "A map file in any format that Wayfield reads.")
  private Path file = Path.of("");

  @Mixin private RequestOptions requestOptions = new RequestOptions();

  @Option(
      names = "--json",
      description = "Print a FullPath; with --lookahead, a NextStep follows on the next line.")
  private boolean json;

  @Option(names = "--png", paramLabel = "FILE", description = "Draw the map and the route.")
  private @Nullable Path png;

  @Option(names = "--geojson", paramLabel = "FILE", description = "Write the route as GeoJSON.")
  private @Nullable Path geoJson;

  @Option(
      names = "--changes",
      paramLabel = "FILE",
      description =
          "First apply the map changes of this events file, such as links and one-way areas.")
  private @Nullable Path changes;

  @Mixin private MapOptions mapOptions = new MapOptions();

  @Override
  public Integer call() throws IOException {
    OutputFiles.check("--png", png, file, changes);
    OutputFiles.check("--geojson", geoJson, file, changes);
    String named = mapOptions.takeAgentProfile(file);
    MapDefinition map = mapOptions.read(file).definition();
    String profile = requestOptions.agent().declareProfile(named, map);
    RouteRequest request =
        requestOptions
            .on(map)
            .setAgent("route")
            .setProfile(profile)
            .setMap(SingleMapPlanner.nameOf(file))
            .build();
    var planner = new SingleMapPlanner(file, map);
    if (changes != null) {
      planner.applyChanges(changes, console());
    }
    planner.ask(request);
    FullPath route = planner.latest(FullPath.class);
    NextStep step = request.getLookahead() > 0 ? planner.latest(NextStep.class) : null;
    if (json) {
      out().println(EventJson.format(route));
      if (step != null) {
        out().println(EventJson.format(step));
      }
    }
    if (route.getStatus() == Status.INVALID) {
      throw CommandException.badInput(String.valueOf(route.getMessage()));
    }
    if (!json) {
      print(route, step, request);
    }
    writeFiles(route, request, planner);
    boolean reached = route.getStatus() == Status.OK || route.getStatus() == Status.ARRIVED;
    return reached ? ExitStatus.DONE : ExitStatus.NEGATIVE;
  }

  private void writeFiles(FullPath route, RouteRequest request, SingleMapPlanner planner)
      throws IOException {
    if (png != null) {
      LiveMap drawn = planner.mapSeenBy(request.getProfile());
      Picture.of(drawn)
          .seenBy(drawn.profiles().nameFor(request.getProfile()))
          .route(route.getPath())
          .caption(summary(route, request))
          .write(png);
    }
    if (geoJson != null) {
      try (Writer text = Files.newBufferedWriter(geoJson)) {
        GeoJsonRouteWriter.write(route, text);
      }
    }
  }

  private void print(FullPath route, @Nullable NextStep step, RouteRequest request) {
    out().println(summary(route, request));
    if (!route.getPath().isEmpty()) {
      out().println("route: " + Descriptions.route(route.getPath(), Integer.MAX_VALUE));
    }
    if (step != null && !step.getAhead().isEmpty()) {
      out().println("ahead: " + Descriptions.places(step.getAhead(), Integer.MAX_VALUE));
    }
  }

  private static String summary(FullPath route, RouteRequest request) {
    var line = new StringBuilder(route.getStatus().name());
    if (route.getMessage() != null) {
      line.append(" (").append(route.getMessage()).append(')');
    }
    Double cost = route.getCost();
    if (cost != null) {
      line.append(": cost ").append(Descriptions.number(cost));
      line.append(route.getExact() ? ", the " : ", perhaps not the ");
      line.append(request.getFastest() ? "fastest" : "cheapest");
      line.append(", length ")
          .append(Descriptions.number(Objects.requireNonNull(route.getLength())));
      if (route.getSeconds() != null) {
        line.append(", ").append(Descriptions.number(route.getSeconds())).append(" s");
      }
      line.append(", ").append(Descriptions.count(route.getPath().size(), "place"));
      if (route.getSource() != Source.NONE) {
        line.append(", ").append(Descriptions.source(route.getSource()));
      }
    }
    return line.toString();
  }
}
