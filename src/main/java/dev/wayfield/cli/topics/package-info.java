/** The commands that write to and read from the topics. */
@NullMarked
package dev.wayfield.cli.topics;

import org.jspecify.annotations.NullMarked;
