/** The weights between one place and many, which are the rows or columns of a cost matrix. */
@NullMarked
package dev.wayfield.routing.matrix;

import org.jspecify.annotations.NullMarked;
