package dev.wayfield.routing.leg;

import dev.wayfield.events.Place;
import dev.wayfield.map.AgentSpec;
import dev.wayfield.map.Layout;
import dev.wayfield.map.Link;
import dev.wayfield.map.LocalPlane;
import dev.wayfield.map.Snap;
import dev.wayfield.map.network.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A leg that takes links. Between them are its <em>parts</em>: ordinary legs, which may be single
 * points. Each part's offsets begin at a whole number, at least 1 after the end of the one before.
 */
public final class LinkedLeg implements Leg {
  /** The link from the end of one part to the start of the next. */
  public record Ride(String name, double length) {}

  private final Layout layout;
  private final List<Leg> parts;
  private final List<Ride> rides;
  private final double[] firstOffset;

  /** Has one more entry than there are parts. */
  private final int[] firstVertex;

  private LinkedLeg(Layout layout, List<Leg> parts, List<Ride> rides) {
    this.layout = layout;
    this.parts = parts;
    this.rides = rides;
    firstOffset = new double[parts.size()];
    firstVertex = new int[parts.size() + 1];
    for (int i = 0; i < parts.size(); i++) {
      firstOffset[i] = i == 0 ? 0 : Math.ceil(endOf(i - 1)) + 1;
      firstVertex[i + 1] = firstVertex[i] + parts.get(i).vertexCount();
    }
  }

  /** Joins parts by one ride fewer. With no ride, it is the only part itself. */
  public static Leg of(Layout layout, List<Leg> parts, List<Ride> rides) {
    return rides.isEmpty() ? parts.get(0) : new LinkedLeg(layout, parts, rides);
  }

  public List<Leg> parts() {
    return parts;
  }

  public List<Ride> rides() {
    return rides;
  }

  /** The index of the part that an offset lies in. */
  public int partAt(double offset) {
    int found = Arrays.binarySearch(firstOffset, offset);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  /** An offset as one part counts it; 0 if it lies before that part. */
  public double offsetIn(int part, double offset) {
    return offset >= endOf(part) ? parts.get(part).end() : Math.max(0, offset - firstOffset[part]);
  }

  private double endOf(int part) {
    return firstOffset[part] + parts.get(part).end();
  }

  /** The link of a ride as it is now; null if it is closed, lifted, or leads elsewhere. */
  private @Nullable Link link(int ride, Network network) {
    for (Link link : network.links().named(rides.get(ride).name)) {
      if (network.layout().isSamePoint(parts.get(ride).last(), link.from())
          && network.layout().isSamePoint(parts.get(ride + 1).pointAt(0), link.to())) {
        return network.isOpen(link) ? link : null;
      }
    }
    return null;
  }

  @Override
  public double end() {
    return endOf(rides.size());
  }

  @Override
  public double offsetOf(Snap snap) {
    return offsetOf(snap, 0);
  }

  /** Takes the first pass from the agent's last step on, or else the latest one before that. */
  @Override
  public double offsetOf(Snap snap, double last) {
    int current = partAt(last);
    for (int part = current; part < parts.size(); part++) {
      Leg leg = parts.get(part);
      double from = part == current ? offsetIn(part, last) : 0;
      double offset = leg.offsetOf(snap, from);
      if (!Double.isNaN(offset) && leg.vertexAt(offset) >= leg.vertexAt(from)) {
        return firstOffset[part] + offset;
      }
    }
    for (int part = current; part >= 0; part--) {
      double offset = parts.get(part).offsetOf(snap, offsetIn(part, last));
      if (!Double.isNaN(offset)) {
        return firstOffset[part] + offset;
      }
    }
    return Double.NaN;
  }

  @Override
  public Leg from(double offset) {
    int first = partAt(offset);
    List<Leg> rest = new ArrayList<>(parts.subList(first, parts.size()));
    rest.set(0, rest.get(0).from(offsetIn(first, offset)));
    return of(layout, rest, rides.subList(first, rides.size()));
  }

  @Override
  public double offsetAfterCut(double offset) {
    int part = partAt(offset);
    return parts.get(part).offsetAfterCut(offsetIn(part, offset));
  }

  @Override
  public Snap last() {
    return parts.get(rides.size()).last();
  }

  @Override
  public Leg withRadius(double radius) {
    return of(layout, parts.stream().map(part -> part.withRadius(radius)).toList(), rides);
  }

  @Override
  public Leg measuredOn(Network network) {
    List<Ride> present = new ArrayList<>(rides);
    for (int i = 0; i < rides.size(); i++) {
      Link link = link(i, network);
      if (link != null) {
        present.set(i, new Ride(link.name(), link.cost()));
      }
    }
    return of(layout, parts.stream().map(part -> part.measuredOn(network)).toList(), present);
  }

  @Override
  public boolean takesLinkAfter(double offset) {
    return partAt(offset) < rides.size();
  }

  @Override
  public double cost(Network network, double offset) {
    double cost = 0;
    for (int i = partAt(offset); i < parts.size(); i++) {
      cost += parts.get(i).cost(network, offsetIn(i, offset));
      if (i < rides.size()) {
        Link link = link(i, network);
        cost += link == null ? Double.POSITIVE_INFINITY : link.cost();
      }
    }
    return cost;
  }

  @Override
  public double length(double offset) {
    return sumOfParts(offset, Leg::length) + lengthOfLinks(offset);
  }

  @Override
  public double length(Network network, double offset) {
    return sumOfParts(offset, (part, from) -> part.length(network, from)) + lengthOfLinks(offset);
  }

  @Override
  public double delay(Network network, double offset, AgentSpec agent) {
    return sumOfParts(offset, (part, from) -> part.delay(network, from, agent));
  }

  private double sumOfParts(double offset, Leg.Measure measure) {
    double sum = 0;
    for (int i = partAt(offset); i < parts.size(); i++) {
      sum += measure.from(parts.get(i), offsetIn(i, offset));
    }
    return sum;
  }

  private double lengthOfLinks(double offset) {
    return rides.subList(partAt(offset), rides.size()).stream().mapToDouble(Ride::length).sum();
  }

  @Override
  public boolean listsEveryNode() {
    return parts.get(0).listsEveryNode();
  }

  /** A part that lists every node has a vertex for each. */
  @Override
  public int indexAhead(double offset) {
    int part = partAt(offset);
    return firstVertex[part] + parts.get(part).indexAhead(offsetIn(part, offset));
  }

  @Override
  public int nodeAt(double offset) {
    int part = partAt(offset);
    return parts.get(part).nodeAt(offsetIn(part, offset));
  }

  @Override
  public boolean seesNextCorner(Network network, Snap snap, double offset) {
    int part = partAt(offset);
    return parts.get(part).seesNextCorner(network, snap, offsetIn(part, offset));
  }

  @Override
  public void addPlaces(double offset, double length, List<Place> places) {
    double left = length;
    for (int i = partAt(offset); ; i++) {
      Leg part = parts.get(i);
      int before = places.size();
      part.addPlaces(offsetIn(i, offset), left, places);
      left -= Double.isFinite(left) ? part.length(offsetIn(i, offset)) : 0;
      if (i == rides.size() || (places.size() > before && isUsedUp(left, length))) {
        return;
      }
      Place farEnd = layout.place(parts.get(i + 1).pointAt(0));
      farEnd.setLink(rides.get(i).name);
      places.add(farEnd);
      left -= rides.get(i).length;
      if (isUsedUp(left, length)) {
        return;
      }
    }
  }

  private static boolean isUsedUp(double left, double length) {
    return Double.isFinite(left) && left <= 1e-9 * length;
  }

  @Override
  public void forEachNode(double offset, IntConsumer visitor) {
    for (int i = partAt(offset); i < parts.size(); i++) {
      parts.get(i).forEachNode(offsetIn(i, offset), visitor);
    }
  }

  /** Those of all its parts. It is stored part by part, and not by these. */
  @Override
  public int[] nodes() {
    return parts.stream().flatMapToInt(part -> Arrays.stream(part.nodes())).toArray();
  }

  @Override
  public double[] numbers() {
    return ArrayUtils.EMPTY_DOUBLE_ARRAY;
  }

  @Override
  public int vertexCount() {
    return firstVertex[parts.size()];
  }

  private int partOf(int vertex) {
    int found = Arrays.binarySearch(firstVertex, vertex);
    return found >= 0 ? found : -found - 2;
  }

  @Override
  public double x(int vertex) {
    int part = partOf(vertex);
    return parts.get(part).x(vertex - firstVertex[part]);
  }

  @Override
  public double y(int vertex) {
    int part = partOf(vertex);
    return parts.get(part).y(vertex - firstVertex[part]);
  }

  @Override
  public boolean isContinuous(int segment) {
    int part = partOf(segment);
    return segment + 1 < firstVertex[part + 1]
        && parts.get(part).isContinuous(segment - firstVertex[part]);
  }

  @Override
  public int vertexAt(double offset) {
    int part = partAt(offset);
    return firstVertex[part] + parts.get(part).vertexAt(offsetIn(part, offset));
  }

  @Override
  public double offsetAt(int segment, double fraction, LocalPlane plane) {
    int part = partOf(segment);
    if (segment + 1 == firstVertex[part + 1]) {
      return fraction < 0.5 ? endOf(part) : firstOffset[part + 1];
    }
    return firstOffset[part]
        + parts.get(part).offsetAt(segment - firstVertex[part], fraction, plane);
  }

  @Override
  public Snap pointAt(double offset) {
    int part = partAt(offset);
    return parts.get(part).pointAt(offsetIn(part, offset));
  }
}
