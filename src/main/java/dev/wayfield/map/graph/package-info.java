/** Graphs as maps: their nodes and edges, and where places and areas lie on them. */
@NullMarked
package dev.wayfield.map.graph;

import org.jspecify.annotations.NullMarked;
