package dev.wayfield.formats;

import dev.wayfield.events.internal.Words;

/** Checks that coordinates are a longitude and a latitude, in degrees. */
final class LonLat {
  private LonLat() {}

  static boolean isValid(double longitude, double latitude) {
    return Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90;
  }

  static void check(Source source, long line, double longitude, double latitude) {
    if (!isValid(longitude, latitude)) {
      String position = Words.plain(longitude) + ", " + Words.plain(latitude);
      throw source.error(
          line,
          position + " is not a longitude and a latitude",
          "put the longitude first, or pass --coordinates planar");
    }
  }
}
