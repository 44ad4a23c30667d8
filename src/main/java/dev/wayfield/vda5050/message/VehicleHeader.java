package dev.wayfield.vda5050.message;

/** What a vehicle calls itself and its version. Messages to it repeat these to the letter. */
public record VehicleHeader(String version, String manufacturer, String serialNumber) {
  boolean speaks3() {
    return version.startsWith("3.");
  }

  boolean speaks20() {
    return version.equals("2.0") || version.startsWith("2.0.");
  }
}
