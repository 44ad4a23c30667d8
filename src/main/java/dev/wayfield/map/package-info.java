/**
 * Grids, graphs and meshes behind one view of nodes and arcs, with their edits and overlays. A
 * {@link dev.wayfield.map.Layout} is what never changes, a {@link dev.wayfield.map.LiveMap} adds
 * the edits, and a {@link dev.wayfield.map.Network} is what searches and tables see of both.
 */
@NullMarked
package dev.wayfield.map;

import org.jspecify.annotations.NullMarked;
