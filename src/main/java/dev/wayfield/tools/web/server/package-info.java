/**
 * Listens for HTTP, guards every request, and serves health and metrics. It knows nothing of maps
 * or routes.
 */
@NullMarked
package dev.wayfield.tools.web.server;

import org.jspecify.annotations.NullMarked;
