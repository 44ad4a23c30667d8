package dev.wayfield.vda5050;

import dev.wayfield.client.Cluster;
import dev.wayfield.vda5050.vehicle.SiteMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a bridge works with.
 *
 * @param sites gives a map as it is now, or null if there is none; it must not wait
 */
public record BridgeSetup(
    Cluster cluster,
    MqttBroker broker,
    VehiclesFile vehicles,
    Function<String, @Nullable SiteMap> sites) {}
