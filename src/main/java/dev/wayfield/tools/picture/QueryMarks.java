package dev.wayfield.tools.picture;

import dev.wayfield.events.Place;
import dev.wayfield.events.Query;
import dev.wayfield.events.Reach;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Draws the results of queries. As on a route, a source is a ring and a target a dot. */
final class QueryMarks {
  private static final int FILL_ALPHA = 70;

  private QueryMarks() {}

  /** Joins each target to the source that gets there cheapest. */
  static void paintMatrix(
      Graphics2D graphics, Query query, List<List<Double>> costs, MapDrawing drawing) {
    for (int column = 0; column < query.getTargets().size(); column++) {
      Point2D target = drawing.pixel(query.getTargets().get(column));
      int row = cheapestRow(query, costs, column);
      Point2D source = row < 0 ? null : drawing.pixel(query.getSources().get(row));
      if (target != null && source != null) {
        RouteLine.stroke(graphics, new Line2D.Double(source, target), Palette.ROUTE, 1.5f);
      }
      if (target != null) {
        RouteLine.mark(graphics, target, row < 0 ? Palette.ROAD : Palette.ROUTE, Palette.INK);
      }
    }
    paintSources(graphics, query, drawing);
  }

  static void paintReach(Graphics2D graphics, Query query, Reach reach, MapDrawing drawing) {
    Path2D area = new Path2D.Double(Path2D.WIND_NON_ZERO);
    for (List<Place> ring : reach.getOutlines()) {
      List<Point2D> corners =
          ring.stream().map(drawing::exactPixel).filter(Objects::nonNull).toList();
      if (!corners.isEmpty()) {
        area.append(RouteLine.through(corners), false);
        area.closePath();
      }
    }
    Color tint = Palette.EXPLORED;
    graphics.setColor(new Color(tint.getRed(), tint.getGreen(), tint.getBlue(), FILL_ALPHA));
    graphics.fill(area);
    RouteLine.stroke(graphics, area, Palette.LINK, 1.5f);
    paintSources(graphics, query, drawing);
  }

  /** A target that is also a source is joined to another. -1 if none gets there. */
  private static int cheapestRow(Query query, List<List<Double>> costs, int column) {
    return IntStream.range(0, costs.size())
        .filter(
            row ->
                costs.get(row).get(column) != null
                    && !query.getSources().get(row).equals(query.getTargets().get(column)))
        .boxed()
        .min(Comparator.comparing(row -> costs.get(row).get(column)))
        .orElse(-1);
  }

  private static void paintSources(Graphics2D graphics, Query query, MapDrawing drawing) {
    query.getSources().stream()
        .map(drawing::pixel)
        .filter(Objects::nonNull)
        .forEach(at -> RouteLine.mark(graphics, at, Palette.PAPER, Palette.ROUTE));
  }
}
