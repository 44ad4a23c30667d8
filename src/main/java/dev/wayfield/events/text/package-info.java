/** Helps to word messages about the text that a user wrote. */
@NullMarked
package dev.wayfield.events.text;

import org.jspecify.annotations.NullMarked;
