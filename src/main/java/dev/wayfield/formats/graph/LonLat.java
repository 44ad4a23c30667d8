package dev.wayfield.formats.graph;

import dev.wayfield.events.internal.Descriptions;
import dev.wayfield.formats.source.MapSource;

/** Checks that coordinates are a longitude and a latitude, in degrees. */
public final class LonLat {
  private LonLat() {}

  public static boolean isValid(double longitude, double latitude) {
    return Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90;
  }

  static void check(MapSource source, long line, double longitude, double latitude) {
    if (!isValid(longitude, latitude)) {
      String position = Descriptions.plain(longitude) + ", " + Descriptions.plain(latitude);
      throw source.error(
          line,
          position + " is not a longitude and a latitude",
          "put the longitude first, or pass --coordinates planar");
    }
  }

  /** The same meridian, from -180 to 180. */
  static double wrap(double longitude) {
    return Math.abs(longitude) <= 180 ? longitude : Math.IEEEremainder(longitude, 360);
  }

  /** Whether a coordinate reference system of this name has longitudes and latitudes. */
  static boolean isGeographicCrs(String name) {
    // EPSG keeps the codes from 4000 to 4999 for longitude and latitude.
    return name.matches("(?i).*(CRS:?84|:4\\d{3}|proj=longlat.*)");
  }
}
