/**
 * The bridge between a deployment's topics and VDA 5050 vehicles on MQTT. This level has the
 * connections, the lock and the loop. What a vehicle is told is decided in {@code vehicle}.
 */
@NullMarked
package dev.wayfield.vda5050;

import org.jspecify.annotations.NullMarked;
