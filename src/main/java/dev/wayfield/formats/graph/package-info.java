/** The readers of general graphs, and the builder that all graph formats share. */
@NullMarked
package dev.wayfield.formats.graph;

import org.jspecify.annotations.NullMarked;
