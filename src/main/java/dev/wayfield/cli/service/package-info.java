/** The commands that set up, check and run the service. */
@NullMarked
package dev.wayfield.cli.service;

import org.jspecify.annotations.NullMarked;
