package dev.wayfield.tools.web.page;

import static dev.wayfield.tools.web.server.HttpExchanges.limited;
import static dev.wayfield.tools.web.server.HttpExchanges.number;
import static dev.wayfield.tools.web.server.HttpExchanges.text;
import static java.util.Objects.requireNonNullElse;

import dev.wayfield.engine.trips.SearchTracer;
import dev.wayfield.events.EventJson;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.internal.Places;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.routing.search.algorithm.Algorithm;
import dev.wayfield.routing.search.heuristic.Heuristic;
import dev.wayfield.tools.web.server.HttpExchanges;
import dev.wayfield.tools.web.server.InstanceStatus;
import dev.wayfield.tools.web.server.QueryParameters;
import io.javalin.config.RoutesConfig;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import io.javalin.http.ServiceUnavailableResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The read-only routes. A missing map or goal gives null and not an error, since a page may ask for
 * one just as it is removed.
 */
public final class ReadRoutes {
  /** How many map-sized replies may be in progress at once. */
  public static final int LARGE_REPLIES = 4;

  private static final int SMALL_REPLIES = 16;

  /** These can wait for a table, so they must not use up the permits of frames. */
  private static final int FLEET_REPLIES = 8;

  /** The most threads that these routes hold. */
  public static final int THREADS = LARGE_REPLIES + SMALL_REPLIES + FLEET_REPLIES;

  record Info(
      boolean readOnly,
      List<String> algorithms,
      List<String> heuristics,
      Feed.@Nullable Timeline recording) {}

  record Frame(
      long time,
      boolean loading,
      @Nullable String problem,
      Feed.@Nullable Trouble trouble,
      List<MapCache.Summary> maps,
      AgentTracker.Update crowd,
      AgentView.@Nullable Detail agent,
      AnswerRates.Reading figures,
      InstanceStatus.@Nullable Cache cache,
      Feed.@Nullable Steps steps) {}

  private final Feed feed;
  private final CacheGauge cache;
  private final boolean readOnly;

  public ReadRoutes(Feed feed, InstanceStatus instance, boolean readOnly) {
    this.feed = feed;
    this.cache = new CacheGauge(instance::cache);
    this.readOnly = readOnly;
  }

  public void addTo(RoutesConfig routes) {
    var small = new Semaphore(SMALL_REPLIES);
    routes.get("/api/info", QueryParameters.NONE.guard(limited(small, request -> info())));
    routes.get(
        "/api/frame",
        QueryParameters.of("map", "at", "since", "agent").guard(limited(small, this::frame)));
    routes.get("/api/agents", QueryParameters.of("name", "at").guard(limited(small, this::agents)));
    var large = new Semaphore(LARGE_REPLIES);
    routes.get(
        "/api/map",
        QueryParameters.of("map", "at", "floor", "profile", "terrainVersion")
            .guard(limited(large, this::map)));
    routes.get(
        "/api/table",
        QueryParameters.of(
                "map",
                "at",
                "floor",
                "profile",
                "radius",
                "turnCost",
                "fastest",
                "goal",
                "x",
                "y",
                "z",
                "node",
                "goalFloor")
            .guard(limited(large, this::table)));
    routes.post(
        "/api/explored", QueryParameters.of("at", "floor").guard(limited(large, this::explored)));
    routes.post("/api/estimate", QueryParameters.of("at").guard(limited(large, this::estimate)));
    routes.post(
        "/api/preview", QueryParameters.of("at", "floor").guard(limited(large, this::preview)));
    var fleets = new FleetRoutes(feed);
    var fleetReplies = new Semaphore(FLEET_REPLIES);
    routes.post(
        "/api/fleet",
        QueryParameters.of("map", "at", "agent", "horizons")
            .guard(limited(fleetReplies, fleets::roster)));
    routes.get(
        "/api/lost-time",
        QueryParameters.of("map", "at").guard(limited(fleetReplies, fleets::lostTime)));
  }

  Info info() {
    return new Info(
        readOnly,
        Arrays.stream(Algorithm.values()).map(Algorithm::label).toList(),
        Arrays.stream(Heuristic.values()).map(Heuristic::label).toList(),
        feed.timeline());
  }

  Frame frame(Context request) {
    String cursor = requireNonNullElse(request.queryParam("since"), "");
    String agent = request.queryParam("agent");
    return feed.view(
        moment(request),
        scene ->
            new Frame(
                scene.time(),
                scene.loading(),
                scene.problem(),
                feed.trouble(),
                scene.mapCache().summaries(),
                scene.agents().since(cursor, request.queryParam("map"), scene.time()),
                agent == null ? null : scene.agents().detail(agent),
                scene.agents().figures(scene.time()),
                cache.read(),
                scene.steps()));
  }

  List<AgentTracker.Match> agents(Context request) {
    String name = text(request, "name");
    return feed.view(moment(request), scene -> scene.agents().find(name));
  }

  @Nullable Object map(Context request) {
    Double known = number(request, "terrainVersion");
    return onMap(
        request,
        text(request, "map"),
        request.queryParam("profile"),
        view -> MapEncoder.of(view, request.queryParam("floor"), known));
  }

  @Nullable Object table(Context request) {
    String goal = request.queryParam("goal");
    var to =
        Places.of(
            number(request, "x"),
            number(request, "y"),
            number(request, "z"),
            request.queryParam("node"));
    to.setFloor(request.queryParam("goalFloor"));
    if (goal == null && to.getNode() == null && (to.getX() == null || to.getY() == null)) {
      throw new BadRequestResponse("Give the table's 'goal', its 'node', or its 'x' and 'y'.");
    }
    RouteRequest agent =
        RouteRequest.newBuilder()
            .setAgent("")
            .setProfile(request.queryParam("profile"))
            .setRadius(amount(request, "radius"))
            .setTurnCost(amount(request, "turnCost"))
            .setFastest("true".equals(request.queryParam("fastest")))
            .build();
    return onMap(
        request,
        text(request, "map"),
        agent.getProfile(),
        view ->
            HeatMap.of(
                view,
                map -> goal == null ? nodeAt(map, to) : map.goal(goal, view.profile()),
                view.now().profiles().agent(agent),
                request.queryParam("floor")));
  }

  private static double amount(Context request, String name) {
    double amount = requireNonNullElse(number(request, name), 0.0);
    if (amount < 0) {
      throw new BadRequestResponse("The parameter '" + name + "' must be 0 or more.");
    }
    return amount;
  }

  private static int @Nullable [] nodeAt(LiveMap map, Place place) {
    int node = map.layout().locate(place);
    return node == Layout.OFF_MAP ? null : new int[] {node};
  }

  /** Runs a request's search on the viewer's own map, and gives the nodes in the order expanded. */
  @Nullable Object explored(Context request) throws IOException {
    RouteRequest routeRequest = EventJson.parse(HttpExchanges.body(request), RouteRequest.class);
    return onMap(
        request,
        requireNonNullElse(routeRequest.getMap(), ""),
        routeRequest.getProfile(),
        view -> {
          Layout layout = view.now().cut().layout();
          var page = new PageNodes(layout, request.queryParam("floor"));
          var seen = new BitSet();
          IntStream.Builder nodes = IntStream.builder();
          SearchTracer.route(
              view.now(),
              routeRequest,
              (searched, expanded) -> {
                int node = layout.sameNode(searched, expanded);
                if (!seen.get(node)) {
                  seen.set(node);
                  nodes.add(node);
                }
              });
          return Map.of("nodes", PageEncoding.ints(page.indexes(nodes.build())));
        });
  }

  /** The route that the viewer's own map gives, for an agent that is sent no full paths. */
  @Nullable Object estimate(Context request) throws IOException {
    RouteRequest asked = EventJson.parse(HttpExchanges.body(request), RouteRequest.class);
    return onMap(
        request,
        requireNonNullElse(asked.getMap(), ""),
        asked.getProfile(),
        view ->
            RoutePolylines.corners(
                SearchTracer.route(view.now(), asked, (layout, node) -> {}).getPath()));
  }

  @Nullable Object preview(Context request) throws IOException {
    MapChange change = EventJson.parse(HttpExchanges.body(request), MapChange.class);
    if (change.getEdits().size() != 1 || change.getEdits().get(0).getName() == null) {
      throw new BadRequestResponse("A preview takes a map change with one named edit.");
    }
    AgentTracker agents = feed.view(moment(request), Feed.Scene::agents);
    return onMap(
        request,
        change.getMap(),
        null,
        view ->
            EditPreview.of(
                view,
                change.getEdits().get(0),
                request.queryParam("floor"),
                goal -> agents.tripsTo(change.getMap(), goal)));
  }

  private @Nullable Object onMap(
      Context request,
      String name,
      @Nullable String profile,
      Function<MapCache.CachedMap, @Nullable Object> reader) {
    return feed.<@Nullable Object>view(
        moment(request),
        scene -> {
          Object found = scene.mapCache().read(name, profile, reader);
          if (found == null && scene.loading()) {
            throw new ServiceUnavailableResponse(
                "The viewer is still reading the maps; try again.");
          }
          return found;
        });
  }

  /** With none given, a recording is shown at its end. */
  static long moment(Context request) {
    Double at = number(request, "at");
    return at == null ? Long.MAX_VALUE : at.longValue();
  }
}
