/**
 * A small client of the Schema Registry REST protocol, and Avro serdes in its wire format. It keeps
 * apart two failures that must never be confused: a bad record, and a registry that is away.
 */
@NullMarked
package dev.wayfield.registry;

import org.jspecify.annotations.NullMarked;
