/**
 * The commands that put a deployment under load: {@code demo}, {@code simulate} and {@code bench}.
 */
@NullMarked
package dev.wayfield.cli.load;

import org.jspecify.annotations.NullMarked;
