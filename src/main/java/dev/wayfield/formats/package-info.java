/**
 * Reads map files of any format into map definitions, and writes maps and routes. Input is checked
 * here, while its line is still known, and nothing is dropped without a note.
 */
@NullMarked
package dev.wayfield.formats;

import org.jspecify.annotations.NullMarked;
