/** The readers of the track layouts that robots follow on a site. */
@NullMarked
package dev.wayfield.formats.site;

import org.jspecify.annotations.NullMarked;
