/**
 * A small client of the Schema Registry REST protocol, and Avro serdes in its wire format. It tells
 * a bad record, which is given up, from a registry that is down, which is waited for.
 */
@NullMarked
package dev.wayfield.kafka.registry;

import org.jspecify.annotations.NullMarked;
