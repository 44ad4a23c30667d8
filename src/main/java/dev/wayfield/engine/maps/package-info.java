/** The maps that the keeper and each planner hold, and their stored form. */
@NullMarked
package dev.wayfield.engine.maps;

import org.jspecify.annotations.NullMarked;
