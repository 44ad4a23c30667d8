package dev.wayfield.events;

import org.jspecify.annotations.Nullable;

/**
 * The line {@code {"type":"sync"}}, with which a program marks a point in a stream of events.
 *
 * @param text the line as it was read
 * @param time its optional {@code time}
 */
public record SyncLine(String text, @Nullable Long time) {
  static final String LABEL = "sync";
}
