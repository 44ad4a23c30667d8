/** The handler of queries: cost matrices and reach, worked off in bounded steps. */
@NullMarked
package dev.wayfield.engine.queries;

import org.jspecify.annotations.NullMarked;
