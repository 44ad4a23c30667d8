/** Chooses the algorithm, or its fast path, for each query. */
@NullMarked
package dev.wayfield.routing.search.algorithm;

import org.jspecify.annotations.NullMarked;
