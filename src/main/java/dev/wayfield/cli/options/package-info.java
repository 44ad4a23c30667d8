/** The flags that several commands share, and their converters. */
@NullMarked
package dev.wayfield.cli.options;

import org.jspecify.annotations.NullMarked;
