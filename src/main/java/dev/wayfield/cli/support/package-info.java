/** What all commands share: their base class, console, exit statuses and error messages. */
@NullMarked
package dev.wayfield.cli.support;

import org.jspecify.annotations.NullMarked;
