/** The {@code map} commands. */
@NullMarked
package dev.wayfield.cli.maps;

import org.jspecify.annotations.NullMarked;
