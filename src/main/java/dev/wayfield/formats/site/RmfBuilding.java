package dev.wayfield.formats.site;

import dev.wayfield.formats.source.MapSource;
import dev.wayfield.formats.text.DocumentNode;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.math.Vector2D;

/**
 * The levels of an Open-RMF file, in one frame. Each level of a building has its own drawing, and
 * its lifts are rectangles. A navigation graph has had both worked out.
 */
final class RmfBuilding {
  /** Between a lift's cabin and its shaft, in metres. */
  private static final double SHAFT_GAP = 0.05;

  private final DocumentNode document;
  private final Map<String, RmfLevel> levels = new LinkedHashMap<>();
  private final Map<String, DocumentNode> lifts;
  private final boolean inPixels;
  private final Map<RmfLevel, AffineTransformation> toMetres = new HashMap<>();

  RmfBuilding(DocumentNode document) {
    this.document = document;
    document
        .get("levels")
        .fields()
        .forEach((name, level) -> levels.put(name, new RmfLevel(name, level)));
    boolean isDrawn = levels.values().stream().anyMatch(RmfLevel::isOfBuilding);
    DocumentNode system = document.get("coordinate_system");
    if (isDrawn
        && system.exists()
        && !system.is("reference_image")
        && !system.is("cartesian_meters")) {
      throw system.error(
          "is " + MapSource.quote(system.text()) + ", which needs projecting to metres",
          "generate its navigation graph with building_map_generator nav, and read that");
    }
    inPixels = isDrawn && !system.is("cartesian_meters");
    lifts = isDrawn ? document.get("lifts").fields() : Map.of();
  }

  /** From the lowest up, where they say. */
  List<RmfLevel> levels() {
    return levels.values().stream()
        .sorted(Comparator.comparingDouble(RmfLevel::elevation))
        .toList();
  }

  /** In metres. */
  Coordinate position(RmfLevel level, int vertex) {
    return inMetres(level, level.written(vertex));
  }

  /** The lift in whose cabin a waypoint lies, if it stops on that level; else the empty name. */
  String liftAt(RmfLevel level, int vertex) {
    if (!level.isOfBuilding()) {
      return level.option(vertex, "lift").text("");
    }
    return lifts.entrySet().stream()
        .filter(
            lift ->
                stopsAt(lift.getValue(), level)
                    && contains(lift.getValue(), position(level, vertex)))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("");
  }

  private static boolean stopsAt(DocumentNode lift, RmfLevel level) {
    return !lift.get("level_doors").get(level.name()).node().isEmpty();
  }

  private boolean contains(DocumentNode lift, Coordinate point) {
    Coordinate centre =
        inMetres(
            levelNamed(lift.get("reference_floor_name"), referenceLevel()),
            new Coordinate(lift.get("x").number(), lift.get("y").number()));
    Coordinate local =
        AffineTransformation.translationInstance(-centre.x, -centre.y)
            .rotate(-lift.get("yaw").number(0))
            .transform(point, new Coordinate());
    return Math.abs(local.x) <= lift.get("width").number() / 2 + SHAFT_GAP
        && Math.abs(local.y) <= lift.get("depth").number() / 2 + SHAFT_GAP;
  }

  private Coordinate inMetres(RmfLevel level, Coordinate written) {
    return inPixels
        ? toMetres.computeIfAbsent(level, this::place).transform(written, new Coordinate())
        : written;
  }

  private AffineTransformation place(RmfLevel level) {
    RmfLevel reference = referenceLevel();
    Map<String, Coordinate> theirs = reference.fiducials();
    Map<String, Coordinate> own = level.fiducials();
    own.keySet().retainAll(theirs.keySet());
    if (!level.equals(reference) && own.size() > 1) {
      AffineTransformation aligned =
          align(List.copyOf(own.values()), own.keySet().stream().map(theirs::get).toList());
      if (!(aligned.getDeterminant() > 0 && Double.isFinite(aligned.getDeterminant()))) {
        throw level.error("has fiducials that lie on one spot", "move them apart on every level");
      }
      return aligned.scale(reference.scale(), -reference.scale());
    }
    if (!level.equals(reference) && !lifts.isEmpty()) {
      throw level.error(
          "shares fewer than two fiducials with "
              + MapSource.quote(reference.name())
              + ", so its lifts cannot be found",
          "add them in the traffic editor");
    }
    // A drawing's y runs down.
    return AffineTransformation.scaleInstance(level.scale(), -level.scale());
  }

  /** Averages the turn and the scale over all pairs of marks, so as to agree with Open-RMF. */
  private static AffineTransformation align(List<Coordinate> from, List<Coordinate> to) {
    var turns = new Vector2D();
    var sizes = new DoubleSummaryStatistics();
    for (int i = 0; i < from.size(); i++) {
      for (int j = 0; j < i; j++) {
        var here = new Vector2D(from.get(j), from.get(i));
        var there = new Vector2D(to.get(j), to.get(i));
        turns = turns.add(new Vector2D(1, 0).rotate(there.angle() - here.angle()));
        sizes.accept(here.length() / there.length());
      }
    }
    Coordinate start = mean(from);
    Coordinate end = mean(to);
    double scale = 1 / sizes.getAverage();
    return AffineTransformation.translationInstance(-start.x, -start.y)
        .rotate(turns.angle())
        .scale(scale, scale)
        .translate(end.x, end.y);
  }

  private static Coordinate mean(List<Coordinate> points) {
    return new Coordinate(
        points.stream().mapToDouble(Coordinate::getX).sum() / points.size(),
        points.stream().mapToDouble(Coordinate::getY).sum() / points.size());
  }

  private RmfLevel referenceLevel() {
    return levelNamed(document.get("reference_level_name"), levels.values().iterator().next());
  }

  private RmfLevel levelNamed(DocumentNode name, RmfLevel absent) {
    RmfLevel level = name.text("").isEmpty() ? absent : levels.get(name.text());
    if (level == null) {
      throw name.error(
          "is " + MapSource.quote(name.text()) + ", which is no level",
          "choose from " + levels.keySet().stream().map(MapSource::quote).toList());
    }
    return level;
  }
}
