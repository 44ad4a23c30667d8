/** The reader of OpenStreetMap extracts, with the rules of the road for each traveller. */
@NullMarked
package dev.wayfield.formats.osm;

import org.jspecify.annotations.NullMarked;
