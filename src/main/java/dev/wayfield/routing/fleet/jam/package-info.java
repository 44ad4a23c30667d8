/**
 * Keeps a fleet live: it finds deadlocks and livelocks and solves them, leads members round those
 * that are parked, and reports the jams that have no solution. Every search has counted, bounded
 * work, and keeps nothing but what it puts in the members' notes.
 */
@NullMarked
package dev.wayfield.routing.fleet.jam;

import org.jspecify.annotations.NullMarked;
