/**
 * The command line's entry point. The commands are in subpackages, by family. They only parse, wire
 * and print.
 */
@NullMarked
package dev.wayfield.cli;

import org.jspecify.annotations.NullMarked;
