/**
 * Injects faults into real processes while a steady load runs, and checks every answer against the
 * promises of the event reference.
 */
@NullMarked
package dev.wayfield.faults;

import org.jspecify.annotations.NullMarked;
