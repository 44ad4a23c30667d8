package dev.wayfield.vda5050.vehicle;

/** How a vehicle stands with the bridge. */
public enum VehicleCondition {
  /** It drives what it is granted. */
  READY,
  /** It runs the actions of a trip. */
  WORKING,
  /** The bridge waits for it to answer, or to come to a stop. */
  WAITING,
  /** It cannot be given an order, for a reason that the log gives. */
  UNAVAILABLE,
  OFFLINE
}
