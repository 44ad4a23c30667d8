package dev.wayfield.engine.queries;

import dev.wayfield.engine.router.Origin;
import dev.wayfield.engine.router.PlaceLookup;
import dev.wayfield.map.Snap;
import dev.wayfield.map.mesh.MeshLayout;
import dev.wayfield.map.network.Network;
import dev.wayfield.map.network.Seeds;
import dev.wayfield.routing.leg.Leg;
import dev.wayfield.routing.path.ClosureExits;
import dev.wayfield.routing.path.PathOptions;
import dev.wayfield.routing.path.PathShaper;
import dev.wayfield.routing.path.WorkMeter;
import dev.wayfield.routing.reach.MeshReach;
import dev.wayfield.routing.reach.NodeReach;
import dev.wayfield.routing.reach.ReachSearch;
import it.unimi.dsi.fastutil.objects.ObjectDoublePair;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the sources of a reach into the starts of its search. One in a closure may leave by any
 * exit.
 */
final class ReachStarts {
  private final PlaceLookup places;
  private final Network network;
  private final double maxCost;

  /** The search is set up again after a restore, so this work is not the planner's to count. */
  private final WorkMeter uncounted = new WorkMeter();

  private final ClosureExits exits = new ClosureExits(uncounted);

  ReachStarts(PlaceLookup places, double maxCost) {
    this.places = places;
    this.network = places.states().nodes();
    this.maxCost = maxCost;
  }

  ReachSearch searchFrom(List<PlaceLookup.Endpoint<Origin>> sources) {
    return network.layout() instanceof MeshLayout ? onMesh(sources) : onNodes(sources);
  }

  private ReachSearch onNodes(List<PlaceLookup.Endpoint<Origin>> sources) {
    long maxWeight = network.heaviestWithin(maxCost);
    List<NodeReach.Start> starts = new ArrayList<>();
    for (PlaceLookup.Endpoint<Origin> source : sources) {
      for (Origin origin : places.originsOf(source)) {
        var seeds = new Seeds.Builder().addAll(origin.seeds(), 0);
        if (origin.enclosed()) {
          addExits(places.exitsFrom(source, origin, exits), maxWeight, seeds);
        }
        origin.points().forEach(point -> starts.add(new NodeReach.Start(point, seeds.build())));
      }
    }
    return new NodeReach(places.states(), starts, maxWeight);
  }

  private static void addExits(ClosureExits.Search search, long maxWeight, Seeds.Builder seeds) {
    for (int[] tied = search.next();
        tied.length > 0 && search.weightTo(tied[0]) <= maxWeight;
        tied = search.next()) {
      for (int exit : tied) {
        seeds.add(exit, search.weightTo(exit));
      }
    }
  }

  private ReachSearch onMesh(List<PlaceLookup.Endpoint<Origin>> sources) {
    List<ObjectDoublePair<Snap>> starts = new ArrayList<>();
    for (PlaceLookup.Endpoint<Origin> source : sources) {
      Origin origin = source.usual();
      if (origin.enclosed()) {
        addExits(places.exitsFrom(source, origin, exits), starts);
      } else {
        origin.points().forEach(point -> starts.add(ObjectDoublePair.of(point, 0)));
      }
    }
    return new MeshReach(network, starts, maxCost);
  }

  private void addExits(ClosureExits.Search search, List<ObjectDoublePair<Snap>> starts) {
    PathShaper.ExitLegs legs =
        PathShaper.of(network.layout()).exitLegs(search, new PathOptions(false, 0), uncounted);
    for (List<Leg> tied = legs.next(); !tied.isEmpty(); tied = legs.next()) {
      for (Leg leg : tied) {
        double cost = leg.cost(search.withoutClosures(), 0);
        if (cost > maxCost) {
          return;
        }
        starts.add(ObjectDoublePair.of(leg.last(), cost));
      }
    }
  }
}
