/**
 * The geometry that grids, graphs and meshes have in common. A {@link dev.wayfield.map.Layout} is a
 * map as it was defined, and never changes. Each kind of map has a subpackage; {@code edit} applies
 * edits, and {@code network} is what searches and tables see of the result.
 */
@NullMarked
package dev.wayfield.map;

import org.jspecify.annotations.NullMarked;
