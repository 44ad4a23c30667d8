package dev.wayfield.vda5050;

/**
 * What a bridge works with.
 *
 * @param sites gives a map as it is now, or null if there is none; it must not wait
 */
public record BridgeSetup(
    Cluster cluster, MqttBroker broker, VehiclesFile vehicles, Function<String, @Nullable SiteMap> sites) {}
