package dev.wayfield.tools.sim;

import static java.util.Objects.requireNonNullElse;

import dev.wayfield.events.Place;
import dev.wayfield.events.RouteRequest;
import dev.wayfield.map.Layout;
import dev.wayfield.map.graph.GraphLayout;
import dev.wayfield.map.grid.GridLayout;
import dev.wayfield.map.network.ArcBuffer;
import dev.wayfield.map.network.Network;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Turns where an agent is into what it reports. On a graph that is coordinates and a heading, as
 * from a GPS receiver. Each coordinate can have Gaussian noise.
 */
public final class PositionSensor {
  private static final double METRES_PER_DEGREE = 111_195;

  /** Three positions in 10,000 are off by more than this many standard deviations. */
  private static final double TOLERATED_DEVIATIONS = 4;

  private final Network network;
  private final Layout layout;
  private final boolean geographic;
  private final double noise;

  /** {@code noise} is the standard deviation of each coordinate, in the map's unit of length. */
  public PositionSensor(Network network, double noise) {
    this.network = network;
    this.noise = noise;
    layout = network.layout();
    geographic = layout instanceof GraphLayout graph && graph.isGeographic();
  }

  /** What an agent reports at a place. If it has not moved to get there, it has no heading. */
  public Place read(Place previous, Place at, Random random) {
    Double x = at.getX();
    Double y = at.getY();
    if (x == null || y == null || (at.getNode() != null && needsItsName(layout.locate(at)))) {
      return at;
    }
    Place reading = Place.newBuilder(at).setNode(null).build();
    if (layout instanceof GraphLayout) {
      reading.setHeading(heading(previous, x, y));
    }
    if (noise > 0) {
      addNoise(reading, x, y, random);
    }
    return reading;
  }

  boolean isNoisy() {
    return noise > 0;
  }

  /** Sets the options that an agent with this sensor needs. */
  RouteRequest.Builder allowForNoise(RouteRequest.Builder request) {
    if (!isNoisy()) {
      return request;
    }
    double tolerance = TOLERATED_DEVIATIONS * noise;
    // On a graph, 'snap' would only narrow the default bound of a match.
    return request
        .setTolerance(tolerance)
        .setArriveWithin(noise)
        .setSnap(layout instanceof GraphLayout ? 0 : tolerance);
  }

  /** Whether coordinates cannot tell a node from one of its neighbours. */
  private boolean needsItsName(int node) {
    var arcs = new ArcBuffer();
    network.arcsFrom(node, arcs);
    for (int i = 0; i < arcs.count(); i++) {
      int next = arcs.node(i);
      if (next != node && (Double.isNaN(layout.x(next)) || layout.straightLine(node, next) == 0)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Double heading(Place previous, double x, double y) {
    double dx = x - requireNonNullElse(previous.getX(), x);
    double dy = y - requireNonNullElse(previous.getY(), y);
    if (dx == 0 && dy == 0) {
      return null;
    }
    double radians =
        geographic
            ? StrictMath.atan2(Math.IEEEremainder(dx, 360) * cosine(y), dy)
            : StrictMath.atan2(dy, dx);
    return (Math.toDegrees(radians) + 360) % 360;
  }

  private void addNoise(Place reading, double x, double y, Random random) {
    double dx = noise * random.nextGaussian();
    double dy = noise * random.nextGaussian();
    if (geographic) {
      reading.setX(Math.IEEEremainder(x + dx / METRES_PER_DEGREE / cosine(y), 360));
      reading.setY(Math.max(-90, Math.min(90, y + dy / METRES_PER_DEGREE)));
    } else {
      // With no frame, a cell's coordinates are those of its corner.
      double toCentre =
          layout instanceof GridLayout grid && grid.floorAt(grid.locate(reading)).frame() == null
              ? 0.5
              : 0;
      reading.setX(x + toCentre + dx);
      reading.setY(y + toCentre + dy);
    }
  }

  private static double cosine(double degrees) {
    return StrictMath.cos(Math.toRadians(degrees));
  }
}
