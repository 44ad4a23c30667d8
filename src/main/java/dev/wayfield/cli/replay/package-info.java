/** The commands that record, replay and explain past runs. */
@NullMarked
package dev.wayfield.cli.replay;

import org.jspecify.annotations.NullMarked;
