package dev.wayfield.client;

import dev.wayfield.events.FullPath;
import dev.wayfield.events.Grid;
import dev.wayfield.events.MapDefinition;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import java.util.List;

/** The program of {@code docs/clients.md}. It takes the brokers, the registry and the prefix. */
final class ClientExample {
  private ClientExample() {}

  public static void main(String[] args) {
    Cluster cluster = Cluster.at(args[0], args[1]).withPrefix(args[2]);
    Grid grid = Grid.newBuilder().setRows(List.of("....", ".@@.", "....")).build();
    Place start = Place.newBuilder().setX(0.0).setY(0.0).build();
    Place goal = Place.newBuilder().setX(3.0).setY(0.0).build();

    try (WayfieldClient client = WayfieldClient.connect(cluster)) {
      client.sendMap("floor", MapDefinition.newBuilder().setGrid(grid).build()).join();

      FullPath route = client.route("r1", "floor", start, goal).join();
      System.out.println(route.getStatus() + " " + route.getCost());

      var request =
          RouteRequest.newBuilder().setAgent("r1").setMap("floor").setFrom(start).setTo(goal);
      Trip trip =
          client.follow(
              request.build(),
              step -> {
                if (step.getNext() != null) {
                  client.sendPosition("r1", "floor", step.getNext());
                }
              });
      System.out.println(trip.ended().join());
    }
  }
}
