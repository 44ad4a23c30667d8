package dev.wayfield.tools.bench;

import dev.wayfield.client.AnswerListener;
import dev.wayfield.client.Cluster;
import dev.wayfield.client.WayfieldClient;
import dev.wayfield.deployment.EventClients;
import dev.wayfield.deployment.ProgressWaiter;
import dev.wayfield.events.Area;
import dev.wayfield.events.Edit;
import dev.wayfield.events.FullPath;
import dev.wayfield.events.MapChange;
import dev.wayfield.events.MapStatus;
import dev.wayfield.events.NextStep;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.events.internal.Positions;
import dev.wayfield.map.Layout;
import dev.wayfield.map.edit.Layouts;
import dev.wayfield.map.edit.LiveMap;
import dev.wayfield.tools.sim.OpenPlaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Loads the test's map into a deployment, starts a trip for each agent, and removes them
 * afterwards.
 */
final class LoadTestTrips {
  private static final long SEED = 1;
  private static final int MAX_WALK_LENGTH = 256;
  private static final int MAX_START_TRIES = 100;

  private final String map;
  private final Workload workload;
  private final List<Edit> goals = new ArrayList<>();
  private final List<RouteRequest> requests = new ArrayList<>();

  /** Routes to few goals share most places, so a large fleet keeps one copy of each. */
  private final Map<Place, Place> places = new ConcurrentHashMap<>();

  private boolean started;

  LoadTestTrips(String map, Workload workload) {
    this.map = map;
    this.workload = workload;
    var random = new Random(SEED);
    Layout layout = Layouts.of(workload.map());
    var open = new OpenPlaces(new LiveMap(layout).network(), random);
    int[] goalNodes =
        IntStream.generate(() -> open.anyNode(random)).limit(workload.goals()).toArray();
    for (int node : goalNodes) {
      var area = new Area(List.of(layout.place(node)), null, List.of(), List.of(), null, null);
      goals.add(
          Edit.newBuilder().setOp(Op.GOAL).setName("goal-" + goals.size()).setArea(area).build());
    }
    for (int agent = 0; agent < workload.agents(); agent++) {
      int goal = agent % goalNodes.length;
      int start =
          IntStream.generate(() -> open.anyNode(random))
              .limit(MAX_START_TRIES)
              .filter(node -> node != goalNodes[goal])
              .findFirst()
              .orElseThrow(() -> new IllegalArgumentException("the map has no room for a trip"));
      requests.add(
          RouteRequest.newBuilder()
              .setAgent(RoundRobinAgents.name(map, agent))
              .setMap(map)
              .setFrom(layout.place(start))
              .setGoal(goals.get(goal).getName())
              .build());
    }
  }

  /** Returns once every trip has had its first answers. */
  RoundRobinAgents start(Cluster cluster) {
    try (var client = WayfieldClient.connect(cluster);
        var service = new ProgressWaiter(cluster)) {
      started = true;
      var change = MapChange.newBuilder().setMap(map).setDefine(workload.map()).setEdits(goals);
      MapStatus status = service.await(client.sendChange(change.build()));
      if (!status.getAccepted()) {
        throw new IllegalArgumentException("the service refused the map: " + status.getMessage());
      }
      var walks = requests.stream().map(request -> follow(client, request)).toList();
      return new RoundRobinAgents(map, walks.stream().map(service::await).toList());
    }
  }

  /** Has the deployment forget the agents and the map. */
  void end(Cluster cluster) {
    if (!started) {
      return;
    }
    try (var sender = EventClients.sender(cluster)) {
      for (RouteRequest request : requests) {
        var unused = sender.send(Positions.of(request.getAgent(), map, null, null, true));
      }
      sender.send(MapChange.newBuilder().setMap(map).setRemove(true).build()).join();
      sender.flush();
    }
  }

  private CompletableFuture<List<Place>> follow(WayfieldClient client, RouteRequest request) {
    var walk = new CompletableFuture<List<Place>>();
    var firstStep = new CompletableFuture<NextStep>();
    var listener =
        new AnswerListener() {
          @Override
          public void onNextStep(NextStep step) {
            firstStep.complete(step);
          }

          @Override
          public void onFullPath(FullPath path) {
            if (path.getStatus() == Status.OK) {
              walk.complete(withoutGoal(path.getPath()));
            } else {
              walk.completeExceptionally(
                  new CheckFailedException(
                      "a trip got " + path.getStatus() + ": " + path.getMessage()));
            }
          }
        };
    var unused =
        client
            .follow(request, listener)
            .ended()
            .exceptionally(
                unsent -> {
                  firstStep.completeExceptionally(unsent);
                  walk.completeExceptionally(unsent);
                  return null;
                });
    return firstStep.thenCompose(step -> walk);
  }

  private List<Place> withoutGoal(List<Place> path) {
    return path.stream()
        .limit(Math.min(MAX_WALK_LENGTH, path.size() - 1))
        .map(place -> places.computeIfAbsent(place, first -> first))
        .toList();
  }
}
