package dev.wayfield.vda5050.vehicle;

import dev.wayfield.vda5050.message.VehicleState;
import dev.wayfield.vda5050.message.VehicleState.Mode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a vehicle can be given no order now.
 *
 * @param endsOrder false if it may keep the order that it has, and go on with it at any moment
 */
record Hindrance(String reason, boolean endsOrder) {
  /** What the vehicle's own state shows, if anything. */
  static @Nullable Hindrance of(VehicleState state, SiteMap site) {
    if (state.mode() == Mode.MANUAL || state.mode() == Mode.STARTUP) {
      return new Hindrance("it is not in automatic mode", true);
    }
    Optional<VehicleState.Problem> fatal = state.errorOfLevel("FATAL");
    if (fatal.isPresent()) {
      return new Hindrance("it has a fatal error: " + fatal.get().text(), true);
    }
    VehicleState.Location at = state.location();
    if (at != null && site.locate(state) == null) {
      return new Hindrance(
          at.localized()
              ? "its mapId " + at.mapId() + " is no floor of the map"
              : "it is not localized",
          true);
    }
    if (state.mode() == Mode.INTERVENED) {
      return new Hindrance("a person has intervened", false);
    }
    if (state.safetyStop()) {
      return new Hindrance("its emergency stop or protective field has stopped it", false);
    }
    return state.paused() ? new Hindrance("it is paused", false) : null;
  }
}
