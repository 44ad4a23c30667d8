/** The handler of fleets: who is a member, what each is granted, and how that is stored. */
@NullMarked
package dev.wayfield.engine.fleet;

import org.jspecify.annotations.NullMarked;
