/** The commands. They parse, wire and print; decisions are made elsewhere. */
@NullMarked
package dev.wayfield.cli;

import org.jspecify.annotations.NullMarked;
