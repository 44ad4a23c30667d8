/**
 * The events that travel on Wayfield's topics, generated from {@code schemas/}, with their binary
 * and JSON forms. This package is public; {@code internal} below it is not.
 */
@NullMarked
package dev.wayfield.events;

import org.jspecify.annotations.NullMarked;
