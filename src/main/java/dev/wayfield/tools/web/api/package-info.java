/** The stable HTTP API, for other programs. It is one more client of the topics. */
@NullMarked
package dev.wayfield.tools.web.api;

import org.jspecify.annotations.NullMarked;
