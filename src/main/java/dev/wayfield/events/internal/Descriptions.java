package dev.wayfield.events.internal;

import dev.wayfield.events.AgentProfile;
import dev.wayfield.events.Area;
import dev.wayfield.events.Box;
import dev.wayfield.events.EdgeRef;
import dev.wayfield.events.Edit;
import dev.wayfield.events.Op;
import dev.wayfield.events.Place;
import dev.wayfield.events.Source;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Formats numbers, names, places and areas for messages and reports. */
public final class Descriptions {
  private static final int COST_DECIMALS = 3;

  /** About a centimetre, in degrees. */
  private static final int COORDINATE_DECIMALS = 7;

  private static final int ITEMS_OF_AN_AREA = 6;

  private Descriptions() {}

  public static String number(double value) {
    return rounded(value, COST_DECIMALS);
  }

  /** Fine enough for a coordinate, and coarse enough to hide the noise of arithmetic. */
  public static String precise(double value) {
    return rounded(value, COORDINATE_DECIMALS);
  }

  /** A finite number in full, with no exponent and no trailing zeros. */
  public static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  /** Such as {@code 1,200}. */
  public static String grouped(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as {@code 1 place} or {@code 1,200 places}. */
  public static String count(long count, String noun) {
    String plural = noun.endsWith("ry") ? noun.substring(0, noun.length() - 1) + "ies" : noun + "s";
    return grouped(count) + " " + (count == 1 ? noun : plural);
  }

  /** A user's name in quotes. Control characters cannot reach the terminal through it. */
  public static String name(@Nullable String name) {
    return "'" + text(String.valueOf(name)) + "'";
  }

  /** A user's text with no quotes, and likewise with no control characters. */
  public static String text(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }

  /** Such as {@code only for 'a', 'b'}; empty for everyone. */
  public static String audience(List<String> only, List<String> except) {
    List<String> parts = new ArrayList<>();
    if (!only.isEmpty()) {
      parts.add("only for " + names(only));
    }
    if (!except.isEmpty()) {
      parts.add("not for " + names(except));
    }
    return String.join(" but ", parts);
  }

  /** Whom an edit is for, in brackets after a space; empty for everyone. */
  public static String audienceOf(Edit edit) {
    String audience = audience(edit.getOnly(), edit.getExcept());
    return audience.isEmpty() ? "" : " (" + audience + ")";
  }

  /** Such as {@code 'forklift' (radius 0.4, speed 2)}, with each number that is set. */
  public static String profile(AgentProfile profile) {
    List<String> numbers = new ArrayList<>();
    for (Schema.Field field : profile.getSchema().getFields()) {
      if (profile.get(field.pos()) instanceof Double value && value != 0) {
        numbers.add(field.name() + " " + precise(value));
      }
    }
    return name(profile.getName())
        + (numbers.isEmpty() ? "" : " (" + String.join(", ", numbers) + ")");
  }

  private static String names(List<String> names) {
    return shortened(names.stream().map(Descriptions::name).toList(), ITEMS_OF_AN_AREA, ", ");
  }

  public static String source(Source source) {
    return source == Source.TABLE ? "from a table" : "by search";
  }

  public static String place(@Nullable Place place) {
    if (place == null) {
      return "an unknown place";
    }
    if (place.getNode() != null) {
      return text(place.getNode());
    }
    String z = place.getZ() == null ? "" : "," + coordinate(place.getZ());
    return "("
        + coordinate(place.getX())
        + ","
        + coordinate(place.getY())
        + z
        + ")"
        + atFloor(place.getFloor());
  }

  /** At most {@code limit} places; the middle of a longer list is left out. */
  public static String places(List<Place> places, int limit) {
    return shortened(places.stream().map(Descriptions::place).toList(), limit, " ");
  }

  /** A path by the places where it turns, at most {@code limit} of them. */
  public static String route(List<Place> path, int limit) {
    List<String> turns = new ArrayList<>();
    for (int i = 0; i < path.size(); i++) {
      boolean end = i == 0 || i == path.size() - 1;
      if (end || !isPassedStraight(path.get(i - 1), path.get(i), path.get(i + 1))) {
        String link = path.get(i).getLink();
        turns.add(place(path.get(i)) + (link == null ? "" : " by " + name(link)));
      }
    }
    return shortened(turns, limit, " > ");
  }

  public static String area(@Nullable Area area) {
    if (area == null) {
      return "nothing";
    }
    if (area.getName() != null) {
      return "the area " + name(area.getName());
    }
    List<String> parts = new ArrayList<>();
    if (!area.getPlaces().isEmpty()) {
      parts.add(places(area.getPlaces(), ITEMS_OF_AN_AREA));
    }
    Box box = area.getBox();
    if (box != null) {
      parts.add(
          "the box from %s to %s"
              .formatted(
                  place(Places.at(box.getX0(), box.getY0())),
                  place(Places.at(box.getX1(), box.getY1()))));
    }
    if (!area.getPolygon().isEmpty()) {
      parts.add("the polygon " + places(area.getPolygon(), ITEMS_OF_AN_AREA));
    }
    List<String> edges =
        area.getEdges().stream().map(edge -> text(edge.getFrom() + " > " + edge.getTo())).toList();
    if (!edges.isEmpty()) {
      String noun = edges.size() == 1 ? "the edge " : "the edges ";
      parts.add(noun + shortened(edges, ITEMS_OF_AN_AREA, ", "));
    }
    return parts.isEmpty()
        ? "nothing"
        : String.join(" and ", parts)
            + (area.getFloor() == null ? "" : " on floor " + name(area.getFloor()));
  }

  /** Where an edit lies: its area, or the ends of its link. */
  public static String site(Edit edit) {
    if (edit.getOp() == Op.SPEED) {
      return count(edit.getSpeeds().size(), "edge");
    }
    if (edit.getOp() != Op.LINK) {
      return area(edit.getArea());
    }
    return place(edit.getFrom()) + (edit.getOneWay() ? " > " : " <> ") + place(edit.getTo());
  }

  /** The direction of a one-way area. */
  public static String heading(Edit edit) {
    return "heading " + coordinate(edit.getHeading());
  }

  /** Joins at most {@code limit} items, and says how many it left out of the middle. */
  public static String shortened(List<String> items, int limit, String separator) {
    if (items.size() <= limit) {
      return String.join(separator, items);
    }
    List<String> shown = new ArrayList<>(items.subList(0, limit / 2));
    shown.add("[" + (items.size() - limit / 2 * 2) + " more]");
    shown.addAll(items.subList(items.size() - limit / 2, items.size()));
    return String.join(separator, shown);
  }

  /** A graph's node, or the end of a link, is listed even on a straight line. */
  private static boolean isPassedStraight(Place before, Place at, Place after) {
    if (at.getNode() != null || at.getLink() != null || after.getLink() != null) {
      return false;
    }
    double turn =
        Math.atan2(span(at.getY(), after.getY()), span(at.getX(), after.getX()))
            - Math.atan2(span(before.getY(), at.getY()), span(before.getX(), at.getX()));
    return Math.abs(turn) < 1e-6;
  }

  private static String atFloor(@Nullable String floor) {
    return floor == null ? "" : "@" + text(floor);
  }

  private static double span(@Nullable Double from, @Nullable Double to) {
    return from == null || to == null ? Double.NaN : to - from;
  }

  private static String coordinate(@Nullable Double value) {
    return value == null ? "?" : precise(value);
  }

  private static String rounded(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value)
            .setScale(decimals, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        : String.valueOf(value);
  }

  /** Such as "edge from 'a' to 'b'". */
  public static String edge(EdgeRef edge) {
    String id = edge.getId() == null ? "" : " '" + edge.getId() + "'";
    return "edge" + id + " from '" + edge.getFrom() + "' to '" + edge.getTo() + "'";
  }

  /**
   * A name for a cell of a CSV file. A spreadsheet would run one that starts like a formula, so
   * that gets an apostrophe. Negative numbers and coordinates are harmless.
   */
  public static String csvText(@Nullable String name) {
    if (name == null) {
      return "";
    }
    return name.matches("(?s)(?!-[\\d.]+(?:,-?[\\d.]+)?$)[-=+@\\t\\r].*") ? "'" + name : name;
  }
}
