/**
 * What the viewer knows of fleets: each member as its coordinator has it, and where members were
 * held. It plans nothing, and knows no map's shape.
 */
@NullMarked
package dev.wayfield.tools.web.fleet;

import org.jspecify.annotations.NullMarked;
