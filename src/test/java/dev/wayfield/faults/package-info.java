/**
 * Strikes real processes with faults while a steady load runs, and holds every answer against the
 * promises of the event reference.
 */
@NullMarked
package dev.wayfield.faults;

import org.jspecify.annotations.NullMarked;
