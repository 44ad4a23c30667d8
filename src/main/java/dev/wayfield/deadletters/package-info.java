/**
 * Reads dead letters, and sends their records again. What was sent is noted on a topic of its own,
 * so that it is known on every machine and the records themselves go out unchanged.
 */
@NullMarked
package dev.wayfield.deadletters;

import org.jspecify.annotations.NullMarked;
