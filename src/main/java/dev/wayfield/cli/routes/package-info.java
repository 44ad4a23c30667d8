/**
 * The commands that plan routes from a file: {@code route}, {@code plan}, {@code scen} and {@code
 * compare}.
 */
@NullMarked
package dev.wayfield.cli.routes;

import org.jspecify.annotations.NullMarked;
