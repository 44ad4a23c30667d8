/**
 * Builds and repairs distance tables. A table's contents depend on the network and its goals alone:
 * a repaired one equals a rebuilt one.
 */
@NullMarked
package dev.wayfield.routing.table;

import org.jspecify.annotations.NullMarked;
