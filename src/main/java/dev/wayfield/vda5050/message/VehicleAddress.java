package dev.wayfield.vda5050.message;

/**
 * The topics of one vehicle.
 *
 * @param prefix the levels before the manufacturer, such as {@code uagv/v2}
 */
public record VehicleAddress(String prefix, String manufacturer, String serial) {
  /** Tells vehicles apart. A vehicle stays the same when an upgrade changes its prefix. */
  public String key() {
    return manufacturer + "/" + serial;
  }

  public String topic(String name) {
    return prefix + "/" + key() + "/" + name;
  }
}
