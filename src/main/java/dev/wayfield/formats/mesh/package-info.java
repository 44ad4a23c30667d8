/** The readers of meshes and walkable areas. */
@NullMarked
package dev.wayfield.formats.mesh;

import org.jspecify.annotations.NullMarked;
