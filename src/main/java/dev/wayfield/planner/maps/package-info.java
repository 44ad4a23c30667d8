/** The maps that the keeper and each planner hold, and their stored form. */
@NullMarked
package dev.wayfield.planner.maps;

import org.jspecify.annotations.NullMarked;
