/** A program that uses Wayfield's Java client. */
@NullMarked
package example;

import org.jspecify.annotations.NullMarked;
