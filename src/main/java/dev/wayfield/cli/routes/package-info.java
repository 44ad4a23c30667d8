/** The commands that plan routes, matrices, reaches and fleets from files, with no cluster. */
@NullMarked
package dev.wayfield.cli.routes;

import org.jspecify.annotations.NullMarked;
