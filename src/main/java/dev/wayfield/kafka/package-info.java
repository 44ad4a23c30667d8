/**
 * What all code that talks to a Kafka cluster shares. Nothing here or below knows the public
 * client.
 */
@NullMarked
package dev.wayfield.kafka;

import org.jspecify.annotations.NullMarked;
