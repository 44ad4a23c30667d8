/** Puts the web server together: the HTTP API, the viewer, health and metrics. */
@NullMarked
package dev.wayfield.tools.web;

import org.jspecify.annotations.NullMarked;
