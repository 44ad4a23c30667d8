package dev.wayfield.simulation;

import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.events.Status;
import dev.wayfield.tools.sim.PositionSensor;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;

/**
 * Drives trips with a noisy sensor, and counts what the noise causes. An agent keeps to the path
 * that it was first sent, whatever it is told later, so every new path is a needless one.
 */
final class NoisyTrips {
  /** How often an agent that stands at its goal reports before it gives up. */
  private static final int REPORTS_AT_GOAL = 20;

  private final LocalService service;
  private final ToDoubleBiFunction<Place, Place> metres;
  private final PositionSensor sensor;
  private final Random random = new Random(1);

  /** For each arrival, how far the agent truly had left to go. */
  final DoubleSummaryStatistics leftAtArrival = new DoubleSummaryStatistics();

  /** The same in a straight line. */
  final DoubleSummaryStatistics awayAtArrival = new DoubleSummaryStatistics();

  int trips;
  int positions;
  int newPaths;

  NoisyTrips(LocalService service, PositionSensor sensor, ToDoubleBiFunction<Place, Place> metres) {
    this.service = service;
    this.sensor = sensor;
    this.metres = metres;
  }

  double newPathShare() {
    return (double) newPaths / positions;
  }

  /** Drives a trip, if it has a route, and reports after every {@code stride} metres. */
  void drive(RouteRequest.Builder request, double stride, boolean withHeading) {
    List<ObservedAnswer> replies = service.replies(request.setFollow(true).build());
    ObservedAnswer first = replies.get(replies.size() - 1);
    if (first.status() != Status.OK) {
      return;
    }
    trips++;
    List<Place> truth = resample(first.path().getPath(), stride);
    int end = truth.size() - 1;
    for (int step = 1; step < end + REPORTS_AT_GOAL; step++) {
      Place fix =
          sensor.read(truth.get(Math.min(step - 1, end)), truth.get(Math.min(step, end)), random);
      if (!withHeading) {
        fix.setHeading(null);
      }
      ObservedAnswer reply =
          service.replies(EventBuilders.position(request.getAgent(), request.getMap(), fix)).get(0);
      positions++;
      if (reply.status() == Status.ARRIVED) {
        leftAtArrival.accept(Math.max(0, end - step) * stride);
        awayAtArrival.accept(metres.applyAsDouble(truth.get(Math.min(step, end)), truth.get(end)));
        return;
      }
      newPaths += reply.path() == null ? 0 : 1;
    }
  }

  /** The points of a path that are one stride apart, and its end. */
  private List<Place> resample(List<Place> path, double stride) {
    List<Place> points = new ArrayList<>();
    double along = 0;
    for (int i = 1; i < path.size(); i++) {
      double length = metres.applyAsDouble(path.get(i - 1), path.get(i));
      for (; along < length; along += stride) {
        points.add(Points.between(path.get(i - 1), path.get(i), along / length));
      }
      along -= length;
    }
    Place end = path.get(path.size() - 1);
    points.add(EventBuilders.at(end.getX(), end.getY()));
    return points;
  }

  @Override
  public String toString() {
    return "%,d trips, %,d positions, %.2f%% with a new path, %,d arrivals, at most %.2f m from the goal and %.2f m early"
        .formatted(
            trips,
            positions,
            100 * newPathShare(),
            leftAtArrival.getCount(),
            awayAtArrival.getMax(),
            leftAtArrival.getMax());
  }
}
