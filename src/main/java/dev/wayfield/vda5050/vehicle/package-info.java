/**
 * Decides what each vehicle is told, and what its fleet is told of it. Nothing here has a
 * connection, a thread or a clock: time arrives with each input.
 */
@NullMarked
package dev.wayfield.vda5050.vehicle;

import org.jspecify.annotations.NullMarked;
