package dev.wayfield.vda5050.message;

/** What a vehicle sent, with only what the bridge goes by. */
public sealed interface VehicleMessage
    permits VehicleMessage.Connection, VehicleMessage.Factsheet, VehicleState {
  VehicleHeader header();

  /** A hibernating vehicle is not online. */
  record Connection(VehicleHeader header, boolean online) implements VehicleMessage {}

  /**
   * A vehicle's limits.
   *
   * @param maxNodes the most nodes in an order
   * @param orderIntervalMs the least time between two orders
   */
  record Factsheet(VehicleHeader header, int maxNodes, long orderIntervalMs)
      implements VehicleMessage {}
}
