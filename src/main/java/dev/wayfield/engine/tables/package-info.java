/**
 * The cache of distance tables: which goals get one, and which are evicted. These choices are
 * logical state, and the contents of the tables are derived.
 */
@NullMarked
package dev.wayfield.engine.tables;

import org.jspecify.annotations.NullMarked;
