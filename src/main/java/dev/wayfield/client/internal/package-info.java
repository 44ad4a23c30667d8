/** Writing events to topics and reading them back, for the client and the commands. Not public. */
@NullMarked
package dev.wayfield.client.internal;

import org.jspecify.annotations.NullMarked;
