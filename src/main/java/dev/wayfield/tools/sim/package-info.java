/**
 * Seeded map generators, and a simulated fleet. The fleet is an ordinary user of the public client:
 * it reads the map only to choose places, and takes each step from an answer.
 */
@NullMarked
package dev.wayfield.tools.sim;

import org.jspecify.annotations.NullMarked;
