package dev.wayfield.tools.web.page;

import static dev.wayfield.tools.web.server.HttpExchanges.text;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.wayfield.tools.web.fleet.FleetTracker;
import dev.wayfield.tools.web.fleet.LostTime;
import dev.wayfield.tools.web.server.HttpExchanges;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The read-only routes about a map's fleet. A map that is not there gives null. */
final class FleetRoutes {
  /** The places that lose least are left out, though they count in the total. */
  private static final int MAX_LOSSES = 5000;

  private static final ObjectReader NAMES = new ObjectMapper().readerForListOf(String.class);

  /** The time that members were held between {@code from} and the moment asked for. */
  record LostTimeView(long from, long totalMs, List<LossView> losses) {}

  record LossView(PlaceView at, long ms) {}

  private final Feed feed;

  FleetRoutes(Feed feed) {
    this.feed = feed;
  }

  /** The body lists the agents that the page has in sight. */
  @Nullable FleetRoster roster(Context request) throws IOException {
    String map = text(request, "map");
    List<String> inSight = NAMES.readValue(HttpExchanges.body(request));
    if (inSight == null || inSight.size() > FleetRoster.MAX_SHOWN) {
      throw new BadRequestResponse("Send a list of at most " + FleetRoster.MAX_SHOWN + " names.");
    }
    var wanted =
        new FleetRoster.Wanted(
            new HashSet<>(inSight),
            request.queryParam("agent"),
            "true".equals(request.queryParam("horizons")));
    return feed.<@Nullable FleetRoster>view(
        ReadRoutes.moment(request),
        scene -> {
          FleetTracker fleets = scene.fleets();
          return scene
              .mapCache()
              .read(
                  map,
                  null,
                  view ->
                      FleetRoster.of(
                          fleets.snapshot(map, scene.time()), fleets::horizonOf, view, wanted));
        });
  }

  @Nullable LostTimeView lostTime(Context request) {
    String map = text(request, "map");
    LostTime.Reading reading =
        feed.<LostTime.@Nullable Reading>view(
            ReadRoutes.moment(request), scene -> scene.fleets().lostTime(map, scene.time()));
    return reading == null
        ? null
        : new LostTimeView(
            reading.from(),
            reading.losses().stream().mapToLong(LostTime.Loss::ms).sum(),
            reading.losses().stream()
                .limit(MAX_LOSSES)
                .map(loss -> new LossView(PlaceView.of(loss.place()), loss.ms()))
                .toList());
  }
}
