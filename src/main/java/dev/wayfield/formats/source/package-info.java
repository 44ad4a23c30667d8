/**
 * What every reader of a map file is given and may throw: the file, its options, the size limits
 * and the errors.
 */
@NullMarked
package dev.wayfield.formats.source;

import org.jspecify.annotations.NullMarked;
