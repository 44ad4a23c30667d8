/**
 * Navigation meshes as maps: checked convex polygons, how they join, where points lie on them, and
 * the tessellation that makes them from an outline. Lengths are measured on the ground plane, and
 * heights only tell floors apart. Routes across a mesh are made in {@code routing.search.mesh}.
 */
@NullMarked
package dev.wayfield.map.mesh;

import org.jspecify.annotations.NullMarked;
