package example;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;

import dev.wayfield.client.Cluster;
import dev.wayfield.client.Trip;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.List;
import java.util.Map;

/** A robot that asks Wayfield for a trip, and walks it one step at a time. */
public final class Robot {
  private static final String AGENT = "java-robot";
  private static final String MAP = "floor";

  private Robot() {}

  public static void main(String[] args) throws Exception {
    Map<String, String> env = System.getenv();
    Cluster cluster =
        Cluster.at(
                env.getOrDefault("WAYFIELD_BOOTSTRAP_SERVER", "localhost:9092"),
                env.getOrDefault("WAYFIELD_REGISTRY", "http://localhost:8081"))
            .withPrefix(env.getOrDefault("WAYFIELD_PREFIX", "wayfield."));

    try (WayfieldClient client = WayfieldClient.connect(cluster)) {
      Grid grid = Grid.newBuilder().setRows(List.of("....", ".@@.", "....")).build();
      client.sendMap(MAP, MapDefinition.newBuilder().setGrid(grid).build()).get(1, MINUTES);

      RouteRequest request =
          RouteRequest.newBuilder()
              .setAgent(AGENT)
              .setMap(MAP)
              .setFrom(cell(0, 0))
              .setTo(cell(3, 1))
              .build();
      FullPath route = client.route(request).get(1, MINUTES);
      System.out.println(
          route.getPath().stream().map(Robot::show).collect(joining(" ", "route ", "")));

      Trip trip = client.follow(request, step -> take(step, client));
      System.out.println(trip.ended().get(2, MINUTES));
    }
  }

  /** Runs on the client's reading thread, so it may send but must not wait for an answer. */
  private static void take(NextStep step, WayfieldClient client) {
    Place next = step.getNext();
    if (next != null) {
      System.out.println("step to " + show(next));
      client.sendPosition(AGENT, MAP, next);
    }
  }

  private static Place cell(double x, double y) {
    return Place.newBuilder().setX(x).setY(y).build();
  }

  private static String show(Place place) {
    return "%.0f,%.0f".formatted(place.getX(), place.getY());
  }
}
