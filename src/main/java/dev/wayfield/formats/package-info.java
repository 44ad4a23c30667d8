/**
 * Reads map files of any format into map definitions, and writes maps, routes, matrices and
 * reaches. Input is checked here, while its line is still known, and nothing is dropped without a
 * note.
 */
@NullMarked
package dev.wayfield.formats;

import org.jspecify.annotations.NullMarked;
