/**
 * The Java client: sends maps, positions and requests, and hands back the answers. This package is
 * public, and needs neither Kafka Streams nor a broker or web server on the class path.
 */
@NullMarked
package dev.wayfield.client;

import org.jspecify.annotations.NullMarked;
