/** The command that runs the VDA 5050 bridge. */
@NullMarked
package dev.wayfield.cli.vehicles;

import org.jspecify.annotations.NullMarked;
