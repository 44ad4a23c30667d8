/** The limits on the input, which the keeper, the intakes and the planners enforce. */
@NullMarked
package dev.wayfield.engine.limits;

import org.jspecify.annotations.NullMarked;
