package dev.wayfield.formats.source;

import java.util.Locale;

/** The kinds of file that hold a map. */
public enum MapFormat {
  MOVING_AI("Moving AI grid"),
  ROWS("plain text rows"),
  COST_CSV("CSV of costs"),
  IMAGE("image"),
  ROS("ROS map"),
  TILED("Tiled map"),
  EDGE_CSV("CSV edge list"),
  DIMACS("DIMACS graph"),
  GEOJSON_LINES("GeoJSON lines"),
  NAV2("Nav2 route graph"),
  LIF("VDMA LIF layout"),
  OPEN_RMF("Open-RMF graph"),
  OPENTCS("openTCS plant model"),
  GRAPHML("GraphML"),
  OSM_XML("OpenStreetMap XML"),
  OSM_PBF("OpenStreetMap PBF"),
  GEOJSON_POLYGONS("GeoJSON polygons"),
  OBJ("Wavefront OBJ"),
  POLYANYA("Polyanya mesh"),
  WAYFIELD("Wayfield JSON");

  private final String title;

  MapFormat(String title) {
    this.title = title;
  }

  /** The name for people. */
  public String title() {
    return title;
  }

  /** The name in options and JSON, such as {@code edge-csv}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
