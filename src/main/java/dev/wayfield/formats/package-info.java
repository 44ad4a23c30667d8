/**
 * Turns the files that people already have into map definitions. Outside data is checked here,
 * while its line is still known, and nothing is dropped without a note.
 */
@NullMarked
package dev.wayfield.formats;

import org.jspecify.annotations.NullMarked;
